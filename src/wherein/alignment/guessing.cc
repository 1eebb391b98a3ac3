#include "wherein/alignment/guessing.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "wherein/lexicon/everyday.h"
#include "wherein/model/detectors.h"

namespace wherein {
namespace {

// How many words are weighed. Each costs about 15 microseconds a photo.
constexpr std::size_t kMostByText = 8;
constexpr std::size_t kMostByLook = 6;
constexpr std::size_t kMostByDetector = 8;
constexpr float kLeastResponse = 0.3F;
constexpr float kLeastStrength = 0.5F;
// Backdrops match the text network less well than things do, though they fill most photos.
constexpr float kSceneryAdvantage = 2.5F;
// Lower names more of a photo, and more of it wrongly.
constexpr float kLeastBelief = 0.15F;

// The places of the highest positive scores, highest first.
std::vector<int> Best(std::span<const float> scores, std::size_t count) {
  std::vector<int> places;
  for (int place = 0; place < scores.size(); ++place) {
    if (scores[place] > 0) places.push_back(place);
  }
  std::ranges::stable_sort(places, std::greater(), [&](int place) { return scores[place]; });
  places.resize(std::min(places.size(), count));
  return places;
}

// `responses` is `known` by regions.
std::vector<std::string> WordsByLook(std::span<const std::string> known, const Matrix& responses,
                                     std::span<const int> free) {
  std::vector<float> scores(responses.rows());
  for (int word = 0; word < responses.rows(); ++word) {
    for (const int region : free) scores[word] = std::max(scores[word], responses(word, region) - kLeastResponse);
  }
  std::vector<std::string> words;
  for (const int word : Best(scores, kMostByLook)) words.push_back(known[word]);
  return words;
}

std::vector<std::string> WordsByDetector(const PhotoSight& sight, std::span<const int> free) {
  std::vector<std::string> words;
  for (const Sighting& sighting : sight.sightings | std::views::reverse) {
    const bool on_free = std::ranges::any_of(free, [&](int region) { return sighting.member[region] > 0; });
    if (!on_free || sighting.strength < kLeastStrength) continue;
    std::string word = sighting.built_in ? sighting.detector : sighting.own->word;
    std::erase(words, word);
    words.insert(words.begin(), std::move(word));
  }
  words.resize(std::min(words.size(), kMostByDetector));
  return words;
}

std::vector<std::string> WordsByText(const PhotoSight& sight, std::span<const int> free) {
  const std::span<const EverydayWord> everyday = EverydayWords();
  std::vector<float> scores(everyday.size());
  for (const int region : free) {
    const float size = std::sqrt(sight.graph->areas[region]);
    for (const EverydayMatch& match : sight.matches[region]) {
      scores[match.word] += size * match.share * (everyday[match.word].scenery ? kSceneryAdvantage : 1);
    }
  }
  std::vector<std::string> words;
  for (const int word : Best(scores, kMostByText)) words.emplace_back(everyday[word].word);
  return words;
}

std::vector<WordClaim> Shortlist(const PhotoSight& sight, std::span<const int> free, const Model& model) {
  std::vector<std::string> words = WordsByDetector(sight, free);
  const Collection& collection = model.collection;
  if (collection.guessable_looks.columns() == sight.perception.appearance.columns()) {
    words.append_range(
        WordsByLook(collection.guessable, RowDots(collection.guessable_looks, sight.perception.appearance), free));
  }
  words.append_range(WordsByLook(model.parameters.backdrops, sight.backdrops, free));
  words.append_range(WordsByText(sight, free));
  std::vector<WordClaim> claims;
  for (std::string& word : words) {
    const Term& term = model.glossary.Find(word);
    if (term.RuledInvisible() || std::ranges::contains(claims, term.key(), &WordClaim::key)) continue;
    claims.push_back({.word = std::move(word), .key = term.key(), .term = &term});
  }
  return claims;
}

// A guess must not go over the head of a keyword or a data set that has already said where this word is.
bool AlreadySaid(const WordClaim& guess, const PhotoEvidence& keywords) {
  for (int claim = 0; claim < keywords.claim_count(); ++claim) {
    const WordClaim& said = keywords.claims[claim];
    if (!said.spoken && !keywords.entered.imported[claim]) continue;
    if (said.key == guess.key || said.term->Meant() == guess.key ||
        std::ranges::contains(guess.term->ancestors, said.key)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Labelling LabelWithGuesses(const PhotoSight& sight, Recaller& recaller, const Labelling& keywords, const Model& model) {
  std::vector<int> free;
  for (int region = 0; region < sight.graph->size() && model.options.guesses; ++region) {
    if (!keywords.winners[region] && !keywords.evidence.entered.labels[region]) free.push_back(region);
  }
  AlignmentOptions options = model.options;
  options.something_else = true;
  Labelling labelling{.evidence = GatherEvidence(
                          sight, free.empty() ? std::vector<WordClaim>() : Shortlist(sight, free, model), model)};
  const PhotoEvidence& evidence = labelling.evidence;
  labelling.recall = recaller.RecallClaims(model.collection, evidence.claims);
  labelling.weighing = Weigh(evidence, labelling.recall, model.parameters.guesses, options);
  labelling.winners.resize(sight.graph->size());
  for (const int region : free) {
    std::optional<int>& winner = labelling.winners[region];
    float best = kLeastBelief;
    for (int claim = 0; claim < evidence.claim_count(); ++claim) {
      if (labelling.weighing.beliefs(claim, region) <= best) continue;
      best = labelling.weighing.beliefs(claim, region);
      winner = claim;
    }
    if (winner && AlreadySaid(evidence.claims[*winner], keywords.evidence)) winner.reset();
  }
  return labelling;
}

}  // namespace wherein
