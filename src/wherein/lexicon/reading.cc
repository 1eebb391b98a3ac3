#include "wherein/lexicon/reading.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "wherein/lexicon/spelling.h"

namespace wherein::dictionary {
namespace {

using Ending = std::pair<std::string_view, std::string_view>;

// These win even where WordNet has the plural as a word of its own.
constexpr auto kIrregularPlurals = std::to_array<Ending>({{"people", "person"},
                                                          {"men", "man"},
                                                          {"children", "child"},
                                                          {"feet", "foot"},
                                                          {"teeth", "tooth"},
                                                          {"geese", "goose"},
                                                          {"mice", "mouse"},
                                                          {"lice", "louse"},
                                                          {"oxen", "ox"},
                                                          {"leaves", "leaf"}});
constexpr auto kPluralEndings = std::to_array<Ending>({{"s", ""},
                                                       {"ies", "y"},
                                                       {"ses", "s"},
                                                       {"sses", "s"},
                                                       {"xes", "x"},
                                                       {"zes", "z"},
                                                       {"oes", "o"},
                                                       {"ches", "ch"},
                                                       {"shes", "sh"},
                                                       {"ves", "f"},
                                                       {"ves", "fe"},
                                                       {"men", "man"},
                                                       {"children", "child"},
                                                       {"i", "us"},
                                                       {"ae", "a"},
                                                       {"eaux", "eau"}});
constexpr auto kVerbEndings = std::to_array<Ending>({{"", ""},
                                                     {"s", ""},
                                                     {"es", ""},
                                                     {"ies", "y"},
                                                     {"ing", ""},
                                                     {"ing", "e"},
                                                     {"ying", "ie"},
                                                     {"ed", ""},
                                                     {"ed", "e"},
                                                     {"ied", "y"}});

constexpr std::string_view kFunctionWords =
    " a an the this that these those some any no each every either all both other another such same own many much more"
    " most few several various multiple i me my we us our you your he him his she her it its they them their who whom"
    " whose which what where when while why how someone something there here and or but nor not as if so than then"
    " also very too just only am is are was were be been being has have had having do does did will would could may"
    " might should of in on at by to for from with without into onto over under above below behind beside between"
    " among near next around about across along against through toward towards up down out off inside outside atop"
    " beneath underneath past during like one two three four five six seven eight nine ten eleven twelve ";

// No run-together word has a part shorter than "tv", nor is one longer than this.
constexpr std::size_t kShortestPart = 2;
constexpr std::size_t kLongestRunTogether = 24;
constexpr std::size_t kLongestNoun = 4;  // In words.
// Keywords are nouns more often than prose is.
constexpr float kNounLeaning = 3;

const Word* Listed(std::string_view text) {
  const Word* word = Find(text);
  return word != nullptr && word->meaning_count > 0 ? word : nullptr;
}

std::string WithEnding(std::string_view text, const Ending& ending) {
  return std::string(text.substr(0, text.size() - ending.first.size())).append(ending.second);
}

Noun FindInAnyNumber(std::string_view text) {
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  for (const Ending& irregular : kIrregularPlurals) {
    if (last != irregular.first) continue;
    if (const Word* word = Listed(WithEnding(text, irregular))) return {word, true};
  }
  if (const Word* word = Listed(text)) return {word, false};
  // "buses" could be "buse" and "bus": the commoner word wins.
  const Word* best = nullptr;
  for (const Ending& ending : kPluralEndings) {
    if (last.size() + ending.second.size() < ending.first.size() + kShortestPart) continue;
    if (!last.ends_with(ending.first) || last.ends_with("ss")) continue;
    const Word* word = Listed(WithEnding(text, ending));
    const auto rank = [](const Word* noun) { return std::pair(noun->everyday, noun->as_noun); };
    if (word != nullptr && (best == nullptr || rank(word) > rank(best))) best = word;
  }
  return {best, best != nullptr};
}

// "wine glass" for "wineglass" and the reverse. An adjective stays apart: a black bird need not be a blackbird.
Noun FindRespaced(std::string_view text) {
  if (text.size() > kLongestRunTogether) return {};
  if (const std::size_t space = text.find(' '); space != std::string_view::npos) {
    const Word* first = Find(text.substr(0, space));
    if (first == nullptr || first->adjective_of_looks || first->as_noun <= first->as_adjective) return {};
    return FindInAnyNumber(std::string(text).erase(space, 1));
  }
  if (Find(text) != nullptr) return {};
  for (std::size_t at = kShortestPart; at + kShortestPart <= text.size() && AnyStartsWith(text.substr(0, at)); ++at) {
    const std::string spaced = std::string(text).insert(at, " ");
    if (!AnyStartsWith(std::string_view(spaced).substr(0, at + 2))) continue;
    if (const Noun noun = FindInAnyNumber(spaced)) return noun;
  }
  return {};
}

// The longest ending of a phrase that is a noun. Where none is, or only a gerund ("dog sleeping"), the last word is
// set aside.
Head FindLastNoun(std::string_view phrase) {
  const std::vector<std::string_view> parts = SplitAtSpaces(phrase);
  for (std::size_t last = parts.size(); last-- > 0;) {
    for (std::size_t first = last - std::min(last, kLongestNoun - 1); first <= last; ++first) {
      const std::string_view text(parts[first].begin(), parts[last].end());
      if (IsFunctionWord(text) || text.size() <= 1 || StartsWithDigit(text)) continue;
      const Noun noun = FindNoun(text);
      if (!noun || (first > 0 && text.ends_with("ing") && !IsVisible(*noun.word))) continue;
      return {noun, {phrase.begin(), text.begin()}, {text.end(), phrase.end()}};
    }
    // An unknown last word is the head itself: "Hotel Adlon".
    if (Find(parts[last]) == nullptr && FindVerb(parts[last]) == nullptr && !IsFunctionWord(parts[last])) break;
  }
  return {};
}

}  // namespace

Noun FindNoun(std::string_view folded) {
  if (const Noun noun = FindInAnyNumber(folded)) return noun;
  // English keeps the accents of French and Spanish loans, which WordNet drops. Other accents mark other languages.
  for (const std::string_view letter : {"é", "è", "â", "ç", "ñ"}) {
    if (folded.contains(letter)) return FindInAnyNumber(WithoutAccents(folded));
  }
  return FindRespaced(folded);
}

Head FindHead(std::string_view folded) {
  if (const Noun noun = FindNoun(folded)) return {noun};
  if (!folded.contains(' ')) return {};
  // The head stands before a preposition ("dog on a lead"), unless it only counts what follows ("herd of cows").
  for (const std::string_view part : SplitAtSpaces(folded)) {
    const std::size_t start = part.data() - folded.data();
    if (start == 0 || !std::ranges::contains(std::array{"of", "in", "on", "at", "with"}, part)) continue;
    Head head = FindLastNoun(folded.substr(0, start - 1));
    if (part == "of" && head.noun && !IsVisible(*head.noun.word)) {
      const Head counted = FindLastNoun(folded);
      if (counted.noun && IsVisible(*counted.noun.word)) return counted;
    }
    head.after = folded.substr(start - 1 - head.after.size());
    return head.noun ? head : Head{};
  }
  return FindLastNoun(folded);
}

const Word* FindVerb(std::string_view folded) {
  const Word* best = nullptr;
  const auto consider = [&](std::string_view stem) {
    const Word* word = Find(stem);
    if (word != nullptr && word->as_verb > (best != nullptr ? best->as_verb : 0)) best = word;
  };
  for (const Ending& ending : kVerbEndings) {
    if (folded.size() <= ending.first.size() || !folded.ends_with(ending.first)) continue;
    const std::string stem = WithEnding(folded, ending);
    consider(stem);
    const bool doubled = ending.first.size() > 1 && stem.size() > 2 && stem.back() == stem[stem.size() - 2];
    if (doubled) consider(std::string_view(stem).substr(0, stem.size() - 1));
  }
  return best;
}

bool IsFunctionWord(std::string_view folded) {
  return !folded.contains(' ') && kFunctionWords.contains(std::string(" ").append(folded).append(" "));
}

float NounShare(const Word& word) {
  if (word.everyday) return 1;
  // A keyword is seldom a bare verb, so those count for less than adjectives.
  const float as_noun = kNounLeaning * word.as_noun;
  return as_noun / std::max(as_noun + word.as_adjective + word.as_verb / kNounLeaning, 1.0F);
}

KindPrior KindOf(const Word& noun) {
  KindPrior kind;
  for (const Meaning& meaning : noun.meanings()) {
    kind.thing += NounShare(noun) * meaning.share() * meaning.sense().thing / 255;
    kind.stuff += NounShare(noun) * meaning.share() * meaning.sense().stuff / 255;
  }
  kind.invisible = std::max(1 - kind.Visible(), 0.0F);
  return kind;
}

}  // namespace wherein::dictionary
