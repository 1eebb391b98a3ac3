#include <algorithm>
#include <array>

#include "wherein/lexicon/lexicon.h"
#include "wherein/lexicon/reading.h"
#include "wherein/lexicon/spelling.h"

namespace wherein {
namespace {

using dictionary::Find;
using dictionary::IsVisible;
using dictionary::Noun;
using dictionary::Word;

constexpr std::size_t kLongestCompound = 3;
constexpr std::string_view kStop = ".";
constexpr auto kWordsForThePhoto = std::to_array<std::string_view>({"photo", "photograph", "picture", "image"});

// Folded, with every punctuation mark made a full stop of its own and possessives dropped.
std::string Punctuated(std::string_view caption) {
  const std::string folded = Fold(caption) + " ";
  std::string text;
  for (std::size_t at = 0; at < folded.size(); ++at) {
    if (folded.compare(at, 3, "'s ") == 0) {
      text += " . ";
      ++at;
    } else if (std::string_view(".,;:!?()[]\"'/&").contains(folded[at])) {
      text += " . ";
    } else {
      text += folded[at];
    }
  }
  return text;
}

// Reads a caption from left to right, by the little grammar that captions need.
class CaptionReader {
 public:
  explicit CaptionReader(std::string_view caption) : text_(Punctuated(caption)), tokens_(SplitAtSpaces(text_)) {}

  std::vector<std::string> Phrases() {
    std::vector<std::string> phrases;
    std::string adjectives;
    for (std::size_t at = 0; at < tokens_.size();) {
      const auto [noun, length] = NounAt(at);
      const bool describes = at + length < tokens_.size() && length == 1 && IsAdjectiveOfLooks(at) &&
                             (IsAdjectiveOfLooks(at + 1) || NounAt(at + 1).first || tokens_[at + 1] == "and");
      if (describes && !(after_noun_ && IsVerbAt(at))) {
        adjectives.append(tokens_[at]).append(" ");
      } else if (noun && IsHead(noun, at, length)) {
        const std::string phrase = adjectives.append(Join(at, length));
        if (!std::ranges::contains(phrases, phrase)) phrases.push_back(phrase);
        adjectives.clear();
      } else if (!noun && !(tokens_[at] == "and" && at + 1 < tokens_.size() && IsAdjectiveOfLooks(at + 1))) {
        adjectives.clear();
      }
      after_noun_ = noun && !describes;
      at += length;
    }
    return phrases;
  }

 private:
  std::string_view Join(std::size_t first, std::size_t length) const {
    return {tokens_[first].begin(), tokens_[first + length - 1].end()};
  }

  bool IsAdjectiveOfLooks(std::size_t at) const {
    const Word* word = Find(tokens_[at]);
    return word != nullptr && word->adjective_of_looks;
  }

  bool IsVerbAt(std::size_t at) const {
    const Word* verb = dictionary::FindVerb(tokens_[at]);
    if (verb == nullptr) return false;
    const Noun noun = dictionary::FindNoun(tokens_[at]);
    if (!noun) return true;
    const bool has_object = at + 1 < tokens_.size() && (tokens_[at + 1] == "a" || tokens_[at + 1] == "the");
    return has_object || (verb->as_verb > noun.word->as_noun && (noun.plural || !noun.word->everyday));
  }

  // The longest noun that starts here and its length in tokens, which is one if there is none.
  std::pair<Noun, std::size_t> NounAt(std::size_t at) const {
    if (tokens_[at] == kStop || dictionary::IsFunctionWord(tokens_[at])) return {{}, 1};
    for (std::size_t length = std::min(kLongestCompound, tokens_.size() - at); length > 1; --length) {
      const Noun noun = dictionary::FindNoun(Join(at, length));
      if (noun && IsVisible(*noun.word) && tokens_[at + 1] != "and" &&
          !dictionary::IsFunctionWord(tokens_[at + length - 1]))
        return {noun, length};
    }
    const bool modal = tokens_[at] == "can" && (at == 0 || (tokens_[at - 1] != "a" && tokens_[at - 1] != "the"));
    return {modal ? Noun{} : dictionary::FindNoun(tokens_[at]), 1};
  }

  // Not a verb ("a man rides"), a measure ("a slice of") or the first of two nouns ("kitchen counter").
  bool IsHead(Noun noun, std::size_t at, std::size_t length) const {
    if (!IsVisible(*noun.word) || std::ranges::contains(kWordsForThePhoto, noun.word->text())) return false;
    if (length == 1 && (after_noun_ || tokens_[at].ends_with("ing")) && IsVerbAt(at) &&
        (after_noun_ || !noun.word->everyday)) {
      return false;
    }
    const std::size_t next = at + length;
    if (next == tokens_.size()) return true;
    if (tokens_[next] == "of") return noun.word->everyday;
    const auto [following, following_length] = NounAt(next);
    if (noun.plural || !following || IsAdjectiveOfLooks(next) || !IsVisible(*following.word)) return true;
    return following_length == 1 && IsVerbAt(next);
  }

  std::string text_;
  std::vector<std::string_view> tokens_;
  bool after_noun_ = false;
};

}  // namespace

std::vector<std::string> CaptionNouns(std::string_view caption) { return CaptionReader(caption).Phrases(); }

}  // namespace wherein
