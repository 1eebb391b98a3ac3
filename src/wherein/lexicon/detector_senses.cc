#include "wherein/lexicon/detector_senses.h"

#include <algorithm>
#include <array>

#include "wherein/base/error.h"
#include "wherein/lexicon/reading.h"
#include "wherein/model/detectors.h"

namespace wherein {
namespace {

using Relation = DetectorMatch::Relation;
using dictionary::Sense;

// Rarer senses wake nothing: few who tag "pig" mean a person.
constexpr float kLeastShare = 0.15F;
// Senses above this many detectors, such as "object", say nothing about which is meant.
constexpr int kMostDetectorsBelow = 14;

struct Finding {
  std::string_view detector;
  std::string_view word;
};

// What detectors find besides the thing that they are named for.
constexpr auto kAlsoFound = std::to_array<Finding>({{"person", "body"},
                                                    {"boat", "watercraft"},
                                                    {"train", "tram"},
                                                    {"motorcycle", "scooter"},
                                                    {"dining table", "table"},
                                                    {"tv", "monitor"},
                                                    {"tv", "screen"},
                                                    {"cup", "drinking glass"}});

struct DetectorSense {
  std::uint8_t detector;
  const Sense* sense;
  bool named;  // As opposed to also found.
};

const Sense* LikeliestSense(std::string_view word) {
  const dictionary::Noun noun = dictionary::FindNoun(Unambiguous(word));
  Check(static_cast<bool>(noun), "the dictionary to have every detector's word");
  return &noun.word->meanings().front().sense();
}

const std::vector<DetectorSense>& DetectorSenses() {
  static const std::vector<DetectorSense> senses = [] {
    std::vector<DetectorSense> found;
    const auto names = DetectorNames();
    for (std::size_t detector = 0; detector < names.size(); ++detector) {
      found.emplace_back(detector, LikeliestSense(names[detector]), true);
      for (const Finding& also : kAlsoFound) {
        if (also.detector == names[detector]) found.emplace_back(detector, LikeliestSense(also.word), false);
      }
    }
    return found;
  }();
  return senses;
}

// The nearest detector at or above a sense ("hot dog" before "sandwich"), else all those below it.
std::vector<DetectorMatch> DetectorsOf(const Sense& sense) {
  std::vector<const Sense*> lineage = sense.Ancestors();
  lineage.insert(lineage.begin(), &sense);
  for (const Sense* above : lineage) {
    const auto found = std::ranges::find(DetectorSenses(), above, &DetectorSense::sense);
    if (found == DetectorSenses().end()) continue;
    return {{found->detector, above == &sense && found->named ? Relation::kSame : Relation::kNarrower}};
  }
  std::vector<DetectorMatch> below;
  for (const DetectorSense& found : DetectorSenses()) {
    if (found.named && found.sense->IsA(sense)) below.push_back({found.detector, Relation::kBroader});
  }
  if (below.size() > kMostDetectorsBelow) below.clear();
  return below;
}

}  // namespace

std::vector<DetectorMatch> DetectorsOf(const dictionary::Word& noun) {
  std::vector<DetectorMatch> matches;
  for (const dictionary::Meaning& meaning : noun.meanings()) {
    if (meaning.sense().Visible() < 0.5F) continue;
    for (DetectorMatch match : DetectorsOf(meaning.sense())) {
      match.share = meaning.share() * dictionary::NounShare(noun);
      const auto known = std::ranges::find(matches, match.detector, &DetectorMatch::detector);
      if (known == matches.end()) {
        matches.push_back(match);
      } else {
        known->share = std::min(known->share + match.share, 1.0F);
      }
    }
  }
  std::erase_if(matches, [](const DetectorMatch& match) { return match.share < kLeastShare; });
  std::ranges::stable_sort(matches, std::greater{}, &DetectorMatch::share);
  return matches;
}

}  // namespace wherein
