#include "wherein/search/plan.h"

#include <algorithm>

#include "wherein/lexicon/everyday.h"
#include "wherein/scene/attributes.h"

namespace wherein {
namespace {

// With this many examples the collection has taught alignment a word, and its guesses beat region embeddings.
constexpr std::uint32_t kTaughtPhotos = 20;
// In logits, reached by half at this many guesses.
constexpr float kSceneryHeadStart = 4;
constexpr float kFewGuesses = 5;
// Leads are calibrated on words that a collection has. One that it has no trace of is less likely to be there.
constexpr float kStrangerHeadStart = -1;

WantedQuality QualityOf(const std::string& name) {
  using Kind = WantedQuality::Kind;
  if (name == kEmpty) return {Kind::kPlain, name};
  if (name == "large") return {Kind::kLarge, name};
  if (name == "small") return {Kind::kSmall, name};
  return {std::ranges::contains(AttributeNames(), name) ? Kind::kStored : Kind::kAdjective, name};
}

bool HasOwnDetector(const std::string& word, const Lexicon& lexicon) {
  return std::ranges::contains(lexicon.Profile(word).detectors, DetectorMatch::Relation::kSame,
                               &DetectorMatch::relation);
}

bool IsOpen(const Thing& thing, const std::string& word, const WordList& words) {
  if (thing.whole_photo) return true;
  if (words.UseOf(word).tagged >= kTaughtPhotos || (words.Has(word) && !words.IsVisible(word))) return false;
  return !thing.absent || !HasOwnDetector(word, words.lexicon());
}

bool IsScenery(const std::string& word) {
  const auto everyday = FindEverydayWord(word);
  return everyday && EverydayWords()[*everyday].scenery;
}

// Scenery's regions are vague, so it needs less evidence in a library that is often guessed to show it.
float HeadStart(const std::string& word, const WordList& words) {
  const WordUse use = words.UseOf(word);

  if (words.AnswersTo(word)->empty() && !IsScenery(word)) return kStrangerHeadStart;
  const float guesses = use.photos - use.tagged;
  return IsScenery(word) ? kSceneryHeadStart * guesses / (guesses + use.tagged + kFewGuesses) : 0;
}

Wanted WantedOf(const Thing& thing, const WordList& words) {
  Wanted wanted;
  for (const std::string& name : thing.attributes) wanted.qualities.push_back(QualityOf(name));
  wanted.anywhere = thing.words.front() == kAnywhere && std::ranges::contains(thing.attributes, kEmpty);
  if (wanted.anywhere) return wanted;
  wanted.scenery = thing.count.Any() && std::ranges::all_of(thing.words, IsScenery);
  for (const std::string& word : thing.words) {
    if (IsOpen(thing, word, words)) wanted.open_words.push_back(word);
    if (thing.whole_photo) continue;
    wanted.tagged = wanted.tagged || words.UseOf(word).tagged > 0;
    const auto answers = words.AnswersTo(word);
    for (const Answer& answer : *answers) {
      if (!thing.absent || !answer.guesses_only) wanted.answers.push_back(answer);
    }
  }
  return wanted;
}

}  // namespace

bool Wanted::NeedsPixels() const {
  return !probes.empty() ||
         std::ranges::any_of(qualities, [](const WantedQuality& quality) { return !quality.phrase.empty(); });
}

Plan MakePlan(Query query, const WordList& words) {
  Plan plan{.query = std::move(query)};
  for (const Thing& thing : plan.query.things) plan.wanted.push_back(WantedOf(thing, words));
  for (const Filter& filter : plan.query.filters) {
    std::vector<Answer>& keywords = plan.filter_keywords.emplace_back();
    if (filter.kind != Filter::Kind::kKeyword && filter.kind != Filter::Kind::kYear) continue;
    keywords = *words.AnswersTo(filter.text);
    std::erase_if(keywords, [](const Answer& answer) { return answer.guesses_only; });
  }
  return plan;
}

void AddProbes(Plan& plan, const WordList& words, const Embedder& embedder) {
  for (std::size_t i = 0; i < plan.wanted.size(); ++i) {
    const Thing& thing = plan.query.things[i];
    Wanted& wanted = plan.wanted[i];
    for (const std::string& word : wanted.open_words) {
      const auto embedding = thing.whole_photo                ? embedder.text(word)
                             : words.AnswersTo(word)->empty() ? embedder.word(word)
                                                              : embedder.known(word);
      if (!embedding) continue;
      wanted.probes.emplace_back(*embedding);
      wanted.probe_words.push_back(word);
      wanted.head_starts.push_back(thing.absent ? 0 : HeadStart(word, words));
    }
    for (WantedQuality& quality : wanted.qualities) {
      if (quality.kind != WantedQuality::Kind::kAdjective) continue;
      const std::string noun = thing.words.size() == 1 ? Singular(thing.words.front()) : "object";
      quality.phrase = embedder.word(quality.name + ' ' + noun);
      quality.noun = embedder.word(noun);
    }
  }
}

}  // namespace wherein
