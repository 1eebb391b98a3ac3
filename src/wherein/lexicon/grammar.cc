#include <algorithm>

#include "wherein/lexicon/everyday.h"
#include "wherein/lexicon/lexicon.h"
#include "wherein/lexicon/reading.h"
#include "wherein/lexicon/spelling.h"

namespace wherein {
namespace {

using dictionary::Find;
using dictionary::FindNoun;
using dictionary::FindVerb;
using dictionary::Noun;
using dictionary::Word;

// A word can describe another if it is an adjective at least this often for each use as a noun.
constexpr float kAdjectiveUses = 0.5F;
// A sense with less of its word than this is not worth asking a photo about.
constexpr float kRivalShare = 0.2F;

bool IsFoldedAdjective(std::string_view folded) {
  if (dictionary::IsFunctionWord(folded) || dictionary::StartsWithDigit(folded)) return false;
  const Word* word = Find(folded);
  if (word != nullptr && word->adjective_of_looks) return true;
  if (word != nullptr && word->everyday) return false;
  if (word != nullptr && word->as_adjective > 0 && word->as_adjective >= kAdjectiveUses * word->as_noun) return true;
  const bool participle = (folded.ends_with("ing") || folded.ends_with("ed")) && FindVerb(folded) != word;
  if (!participle || FindVerb(folded) == nullptr) return false;
  return word == nullptr || !dictionary::IsVisible(*word);
}

}  // namespace

std::string Singular(std::string_view word) {
  std::string folded = Fold(word);
  const dictionary::Head head = dictionary::FindHead(folded);
  if (!head.noun.plural) return folded;
  return std::string(head.before).append(head.noun.word->text()).append(head.after);
}

bool IsNoun(std::string_view word) {
  const std::string folded = Fold(word);
  const Noun noun = FindNoun(folded);
  return noun && !dictionary::IsFunctionWord(folded);
}

bool IsAdjective(std::string_view word) { return IsFoldedAdjective(Fold(word)); }

bool IsEnglish(std::string_view word) {
  const std::string folded = Fold(word);
  if (dictionary::IsFunctionWord(folded) || Find(folded) != nullptr) return true;
  if (FindNoun(folded) || FindVerb(folded) != nullptr) return true;
  return folded.contains(' ') && std::ranges::all_of(SplitAtSpaces(folded), IsEnglish);
}

Phrase SplitAdjectives(std::string_view text) {
  const std::string folded = Fold(text);
  const std::vector<std::string_view> parts = SplitAtSpaces(folded);
  Phrase phrase{.noun = folded};
  for (std::size_t at = 0; at + 1 < parts.size() && !FindNoun(phrase.noun) && IsFoldedAdjective(parts[at]); ++at) {
    // "black and white cat" has two adjectives, but "black and white" has no noun.
    const bool joined = parts[at + 1] == "and";
    if (joined && at + 3 >= parts.size()) break;
    phrase.adjectives.emplace_back(parts[at]);
    if (joined) ++at;
    phrase.noun = folded.substr(parts[at + 1].data() - folded.data());
  }
  return phrase;
}

std::vector<std::string> SensePhrases(std::string_view word) {
  const Noun noun = FindNoun(Fold(word));
  std::vector<std::string> phrases;
  if (!noun) return phrases;
  for (const dictionary::Meaning& meaning : noun.word->meanings()) {
    if (meaning.share() < kRivalShare || meaning.sense().Visible() < 0.5F) continue;
    // An everyday ancestor says more to the network than the nearest one, which may be "placental".
    std::string_view hint;
    for (const dictionary::Sense* ancestor : meaning.sense().Ancestors()) {
      if (ancestor->name().empty() || ancestor->name() == noun.word->text()) continue;
      const bool everyday = Find(ancestor->name())->everyday;
      if (hint.empty() || everyday) hint = ancestor->name();
      if (everyday) break;
    }
    std::string phrase = std::string(noun.word->text()).append(" ").append(hint);
    if (!std::ranges::contains(phrases, phrase)) phrases.push_back(std::move(phrase));
  }
  if (phrases.size() < 2) phrases.clear();
  return phrases;
}

std::vector<std::string> SuggestWords(std::string_view typed, std::span<const std::string> library_words) {
  std::vector<std::string> everyday;
  for (const EverydayWord& entry : EverydayWords()) everyday.emplace_back(entry.word);
  for (const std::span<const std::string> candidates : {library_words, std::span<const std::string>(everyday)}) {
    std::vector<std::string> near = NearSpellings(typed, candidates);
    if (near.empty() && typed.ends_with('s')) near = NearSpellings(typed.substr(0, typed.size() - 1), candidates);
    if (!near.empty()) return near;
  }
  return {};
}

}  // namespace wherein
