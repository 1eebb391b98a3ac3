#include "wherein/evaluation/alignment_tables.h"

#include <algorithm>
#include <ranges>

#include "wherein/model/detectors.h"

namespace wherein {
namespace {

struct Variant {
  const char* name;
  Fusion fusion;
  Pooling pooling;
};

constexpr std::size_t kBaseline = 0;
constexpr std::size_t kByMax = 2;
constexpr std::array kVariants{Variant{"baseline", Fusion::kNone, Pooling::kMean},
                               Variant{"detectors by mean (Eq. 8, 11)", Fusion::kProduct, Pooling::kMean},
                               Variant{"detectors by max (Eq. 9, 11)", Fusion::kProduct, Pooling::kMax},
                               Variant{"detectors averaged in", Fusion::kAverage, Pooling::kMean},
                               Variant{"detectors weighed (the default)", Fusion::kLearned, Pooling::kMean}};

// Every region gets whichever of its photo's keywords is commonest in the set.
MaskScores ScoreEmpirical(std::span<const JudgedPhoto> photos, const Lexicon& lexicon, const PhotoFilter& scored) {
  ClassFinder finder(photos, lexicon);
  std::map<std::string, int> counts;
  for (const JudgedPhoto& photo : photos) {
    for (const std::string& word : SpokenWords(photo.photo.metadata)) ++counts[word];
  }
  PixelTally tally;
  for (const JudgedPhoto& photo : photos | std::views::filter(scored)) {
    const std::vector<std::string> words = SpokenWords(photo.photo.metadata);
    const auto commonest = std::ranges::max_element(words, {}, [&](const std::string& word) { return counts[word]; });
    tally.Add(photo, std::vector(photo.pixels.size(), words.empty() ? "" : finder.Same(*commonest)), false);
  }
  return tally.Scores();
}

bool Wakes(const JudgedPhoto& photo, int detector, const Glossary& glossary) {
  return std::ranges::any_of(SpokenWords(photo.photo.metadata), [&](const std::string& word) {
    return std::ranges::any_of(glossary.Find(word).profile.detectors, [&](const DetectorMatch& match) {
      return match.detector == detector && match.relation != DetectorMatch::Relation::kBroader;
    });
  });
}

}  // namespace

PaperTables MakePaperTables(std::span<const JudgedPhoto> photos, const Glossary& glossary, const Parameters& parameters,
                            const PhotoFilter& scored, const Monitor& monitor) {
  const Lexicon& lexicon = glossary.lexicon();
  PaperTables tables{.methods = {{"empirical distribution", ScoreEmpirical(photos, lexicon, scored)}}};
  std::vector<std::vector<Scene>> scenes;
  for (const Variant& variant : kVariants) {
    monitor.ThrowIfStopping();
    monitor.Report("Trying each method", scenes.size(), kVariants.size());
    const AlignmentOptions options{
        .fusion = variant.fusion, .pooling = variant.pooling, .something_else = false, .guesses = false};
    scenes.push_back(Trial(photos, glossary, parameters, options).AlignAll());
    tables.methods.push_back({variant.name, ScoreScenes(photos, scenes.back(), lexicon, scored, false).masks});
  }
  PixelTally ceiling;
  for (const JudgedPhoto& photo : photos | std::views::filter(scored))
    ceiling.Add(photo, TrueRegionClasses(photo, false), false);
  tables.methods.push_back({"ceiling for these regions", ceiling.Scores()});

  for (int detector = 0; detector < DetectorNames().size(); ++detector) {
    const auto relevant = [&](const JudgedPhoto& photo) { return scored(photo) && Wakes(photo, detector, glossary); };
    const std::size_t count = std::ranges::count_if(photos, relevant);
    if (count == 0) continue;
    tables.detectors.push_back({std::string(DetectorNames()[detector]), count,
                                ScoreScenes(photos, scenes[kBaseline], lexicon, relevant, false).masks,
                                ScoreScenes(photos, scenes[kByMax], lexicon, relevant, false).masks});
  }
  std::ranges::stable_sort(tables.detectors, std::greater(), &DetectorGain::photos);
  return tables;
}

}  // namespace wherein
