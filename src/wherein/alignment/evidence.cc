#include "wherein/alignment/evidence.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "wherein/lexicon/everyday.h"
#include "wherein/model/detectors.h"
#include "wherein/scene/colours.h"

namespace wherein {
namespace {

constexpr float kTextUnit = 1.0F / 3;
constexpr float kWidestTextMargin = 9;
// Everyday words this close to a word are other names for it, and this close may be parts or sorts of it.
constexpr float kSameMeaning = 0.65F;
constexpr float kNearMeaning = 0.4F;
// How far a word that is surely invisible must outmatch another to count as its rival.
constexpr float kInvisibleHandicap = 6;
// A thing has a colour when this much of it does: a red car has windows and tyres.
constexpr float kEnoughColour = 0.3F;
constexpr float kColourWeight = 7;
constexpr float kLookalikeScale = 2.5F;

// The logits of each claim on each region and on the whole picture, in the sense that the photo supports best.
Matrix TextLogits(const PhotoSight& sight, std::span<const WordClaim> claims, const Model& model) {
  Matrix senses;
  std::vector<int> starts{0};
  for (const WordClaim& claim : claims) {
    const WordProfile& profile = claim.term->profile;
    const Term& term =
        model.options.adjectives || profile.adjectives.empty() ? *claim.term : model.glossary.Find(profile.noun);
    for (int sense = 0; sense < term.senses.rows(); ++sense) senses.AppendRow(term.senses.Row(sense));
    starts.push_back(senses.rows());
  }
  const Matrix all = RowDots(senses, sight.meaning);
  Matrix logits;
  for (int claim = 0; claim < claims.size(); ++claim) {
    int best = starts[claim];
    for (int sense = best + 1; sense < starts[claim + 1]; ++sense) {
      if (std::ranges::max(all.Row(sense)) > std::ranges::max(all.Row(best))) best = sense;
    }
    logits.AppendRow(all.Row(best));
  }
  return logits;
}

template <typename Matches, typename Predicate>
float BestLogit(const Matches& matches, Predicate allowed) {
  const auto found = std::ranges::find_if(matches, allowed, &EverydayMatch::word);
  return (found == matches.end() ? matches.back() : *found).logit;
}

// For each region, the logits of the best word that is like none of the claims, and of the best such backdrop.
std::pair<std::vector<float>, std::vector<float>> Strangers(const PhotoSight& sight,
                                                            std::span<const WordClaim> claims) {
  const std::span<const EverydayWord> words = EverydayWords();
  std::vector<std::int8_t> known(words.size(), -1);
  const auto strange = [&](int word) {
    if (known[word] < 0) {
      known[word] = std::ranges::none_of(claims, [&](const WordClaim& claim) {
        const Term& term = *claim.term;
        return term.kinship[word] != Kinship::kNone ||
               (term.closeness[word] > kNearMeaning && term.profile.kind.Visible() > 0.5F);
      });
    }
    return known[word] == 1;
  };
  std::vector<int> scenery;
  for (int word = 0; word < words.size(); ++word) {
    if (words[word].scenery && strange(word)) scenery.push_back(word);
  }
  std::vector<float> best;
  std::vector<float> best_scenery;
  for (int region = 0; region < sight.graph->size(); ++region) {
    best.push_back(BestLogit(sight.matches[region], strange));
    float top = best.back() - kWidestTextMargin;
    for (const int word : scenery) top = std::max(top, sight.everyday(region, word));
    best_scenery.push_back(top);
  }
  return {std::move(best), std::move(best_scenery)};
}

float TextMargin(float difference) { return kTextUnit * std::clamp(difference, -kWidestTextMargin, kWidestTextMargin); }

void AddText(const PhotoSight& sight, const Model& model, PhotoEvidence& evidence) {
  const RegionGraph& graph = *sight.graph;
  const int regions = graph.size();
  const Matrix logits = TextLogits(sight, evidence.claims, model);
  const auto [strangers, scenery] = Strangers(sight, evidence.claims);
  InputSheet& inputs = evidence.inputs;
  Matrix text;
  Matrix over_stranger(evidence.claim_count(), regions);
  std::vector<float> handicaps;
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    const Term& term = *evidence.claims[claim].term;
    const auto is_rival = [&](int word) {
      return term.kinship[word] == Kinship::kNone && term.closeness[word] < kSameMeaning;
    };
    const std::span<const float> own = logits.Row(claim).first(regions);
    const float peak = std::ranges::max(own);
    const float mean = Dot(own, graph.areas);
    float peak_over_rival = -kWidestTextMargin;
    for (int region = 0; region < regions; ++region) {
      const float over_rival = own[region] - BestLogit(sight.matches[region], is_rival);
      peak_over_rival = std::max(peak_over_rival, over_rival);
      over_stranger(claim, region) = TextMargin(own[region] - strangers[region]);
      inputs(claim, region, kText) = kTextUnit * own[region];
      inputs(claim, region, kTextOverRival) = TextMargin(over_rival);
      inputs(claim, region, kTextOverScenery) = TextMargin(own[region] - scenery[region]);
      inputs(claim, region, kTextUnderPeak) = TextMargin(own[region] - peak);
      inputs(claim, region, kTextOverMean) = TextMargin(own[region] - mean);
      for (const EverydayMatch& match : sight.matches[region]) {
        if (term.kinship[match.word] == Kinship::kSameOrNarrower) inputs(claim, region, kKinShare) += 2 * match.share;
        inputs(claim, region, kNearShare) += 2 * match.share * term.closeness[match.word];
      }
    }
    inputs.Fill(claim, kPeakOverRival, TextMargin(peak_over_rival));
    inputs.Fill(claim, kWholeOverRival, TextMargin(logits(claim, regions) - BestLogit(sight.matches.back(), is_rival)));
    text.AppendRow(own);
    handicaps.push_back(kInvisibleHandicap * term.profile.kind.invisible);
  }
  const Matrix over_claims = MarginsOverOthers(text, kWidestTextMargin / 2, handicaps);
  inputs.Fill(kTextOverStranger, over_stranger);
  inputs.Fill(kTextOverClaims, over_claims, kTextUnit);
  inputs.Fill(kAlikeOverStranger, RowDots(over_stranger, graph.alike));
  inputs.Fill(kJoinedOverStranger, RowDots(over_stranger, graph.joined));
  inputs.Fill(kAlikeOverClaims, RowDots(over_claims, graph.alike), kTextUnit);
}

// Raises two of a claim's inputs to what a sighting says.
void Hear(const Sighting& sighting, int claim, Input covered, Input member, InputSheet& inputs, float weight = 1) {
  const float sureness = 2 * weight * sighting.strength * sighting.strength;
  for (int region = 0; region < sighting.cover.size(); ++region) {
    if (sighting.cover[region] == 0) continue;
    inputs(claim, region, covered) = std::max(inputs(claim, region, covered), sureness * sighting.cover[region]);
    inputs(claim, region, member) = std::max(inputs(claim, region, member), sureness * sighting.member[region]);
  }
}

void HearStranger(const Sighting& sighting, int claim, const Term& term, InputSheet& inputs) {
  static const std::vector<std::optional<int>> everyday(std::from_range,
                                                        DetectorNames() | std::views::transform(FindEverydayWord));
  Hear(sighting, claim, kStrangerCovered, kStrangerMember, inputs);
  if (!sighting.built_in || !everyday[*sighting.built_in]) return;
  const float likeness = std::min(kLookalikeScale * term.closeness[*everyday[*sighting.built_in]], 1.5F);
  if (likeness <= 0) return;
  Hear(sighting, claim, kLookalikeCovered, kLookalikeMember, inputs, likeness);
  inputs.Fill(claim, kStrongestLookalike,
              std::max(inputs(claim, 0, kStrongestLookalike), likeness * sighting.strength));
}

void AddDetectors(const PhotoSight& sight, const Model& model, PhotoEvidence& evidence) {
  const int regions = sight.graph->size();
  InputSheet& inputs = evidence.inputs;
  std::vector<Wakened> wakened;
  std::vector<bool> claimed(sight.sightings.size());
  for (const WordClaim& claim : evidence.claims) {
    const Wakened& awake = wakened.emplace_back(Wake(*claim.term, sight.sightings, model.parameters.calibration));
    for (const Sighting* sighting : awake.sightings) claimed[sighting - sight.sightings.data()] = true;
    evidence.detected.push_back(awake.undetected ? PoolDetections(awake, regions, model.options.pooling)
                                                 : std::vector<float>());
  }
  if (model.options.fusion != Fusion::kLearned) return;
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    for (int place = 0; place < sight.sightings.size(); ++place) {
      const Sighting& sighting = sight.sightings[place];
      if (!std::ranges::contains(wakened[claim].sightings, &sighting)) {
        claimed[place] ? Hear(sighting, claim, kOtherCovered, kOtherMember, inputs)
                       : HearStranger(sighting, claim, *evidence.claims[claim].term, inputs);
        continue;
      }
      Hear(sighting, claim, kCovered, kMember, inputs);
      const float smallness = -0.5F * std::log(sighting.area + 0.002F) * sighting.strength;
      for (int region = 0; region < regions; ++region) {
        float& input = inputs(claim, region, kCoveredSmall);
        input = std::max(input, smallness * sighting.cover[region]);
      }
    }
    if (evidence.detected[claim].empty()) continue;
    inputs.Fill(claim, kHasDetector, 1);
    inputs.Fill(claim, kStrongest, 2 * wakened[claim].strongest * wakened[claim].strongest);
    for (int region = 0; region < regions; ++region) {
      inputs(claim, region, kDetectorOdds) = LogOdds(evidence.detected[claim][region]) / 3;
    }
  }
}

void AddBackdrops(const PhotoSight& sight, std::span<const std::string> names, PhotoEvidence& evidence) {
  if (sight.backdrops.empty()) return;
  const int regions = sight.graph->size();
  InputSheet& inputs = evidence.inputs;
  Matrix own(evidence.claim_count(), regions);
  std::vector<bool> claimed(names.size());
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    const auto found = std::ranges::find(names, evidence.claims[claim].term->Meant());
    if (found == names.end()) continue;
    claimed[found - names.begin()] = true;
    AddScaled(own.Row(claim), 2, sight.backdrops.Row(found - names.begin()));
    inputs.Fill(claim, kHasBackdrop, 1);
  }
  inputs.Fill(kBackdrop, own);
  inputs.Fill(kAlikeBackdrop, RowDots(own, sight.graph->alike));
  const Matrix margins = MarginsOverOthers(own, 10);
  for (int region = 0; region < regions; ++region) {
    float stranger = 0;
    for (int word = 0; word < names.size(); ++word) {
      if (!claimed[word]) stranger = std::max(stranger, 2 * sight.backdrops(word, region));
    }
    for (int claim = 0; claim < evidence.claim_count(); ++claim) {
      inputs(claim, region, kOtherBackdrop) = std::max(own(claim, region) - margins(claim, region), 0.0F);
      inputs(claim, region, kStrangerBackdrop) = stranger;
    }
  }
}

void AddRegionsAndWords(const RegionGraph& graph, PhotoEvidence& evidence) {
  InputSheet& inputs = evidence.inputs;
  for (int region = 0; region < graph.size(); ++region) {
    const Extent& extent = graph.extents[region];
    const float area = std::log(extent.area + 0.001F) + 4;
    const float ordinary = 4 * Dot(graph.alike.Row(region), graph.likeness.Row(region)) - 2.5F;
    const float margin = std::min({extent.box.x0, extent.box.y0, 1 - extent.box.x1, 1 - extent.box.y1});
    for (int claim = 0; claim < evidence.claim_count(); ++claim) {
      inputs(claim, region, kOne) = 1;
      inputs(claim, region, kArea) = area;
      inputs(claim, region, kOrdinary) = ordinary;
      inputs(claim, region, kHeight) = 3 * (0.5F - extent.centre.y);
      inputs(claim, region, kOffCentre) = 4 * std::abs(extent.centre.x - 0.5F) - 1;
      inputs(claim, region, kAtEdge) = margin < 0.01F ? 1 : 0;
    }
  }
  float visible = 0;
  for (const WordClaim& claim : evidence.claims) visible += claim.term->profile.kind.Visible();
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    const Term& term = *evidence.claims[claim].term;
    inputs.Fill(claim, kThing, term.profile.kind.thing);
    inputs.Fill(claim, kStuff, term.profile.kind.stuff);
    inputs.Fill(claim, kVisibleOdds, std::clamp(LogOdds(term.profile.kind.Visible()) / 2, -2.0F, 1.5F));
    inputs.Fill(claim, kUnderstood, term.Understood() ? 1 : 0);
    inputs.Fill(claim, kClaimCount, std::log(std::clamp(visible, 1.0F, 16.0F)) - 1);
  }
}

// The colours of each region, or of the whole detected thing that it is part of.
std::vector<ColourShares> ColoursAround(const Perception& perception) {
  std::vector<ColourShares> colours;
  for (const Region& region : perception.regions) {
    std::vector<RegionIndex> whole;
    for (int other = 0; other < perception.regions.size() && region.detection; ++other) {
      if (perception.regions[other].detection == region.detection) whole.push_back(other);
    }
    colours.push_back(whole.empty() ? ColoursOf(region) : ColoursOf(perception, whole));
  }
  return colours;
}

// Adjectives as evidence (Del Pero et al. 2011, future work). Other adjectives act through the text network.
void AddColours(const PhotoSight& sight, PhotoEvidence& evidence) {
  std::vector<ColourShares> colours;
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    for (const std::string& adjective : evidence.claims[claim].term->profile.adjectives) {
      const std::optional<Colour> colour = ColourNamed(adjective);
      if (!colour) continue;
      if (colours.empty()) colours = ColoursAround(sight.perception);
      for (int region = 0; region < colours.size(); ++region) {
        const float share = colours[region][std::to_underlying(*colour)];
        evidence.colour(claim, region) = kColourWeight * std::max(1 - share / kEnoughColour, 0.0F);
      }
    }
  }
}

}  // namespace

PhotoEvidence GatherEvidence(const PhotoSight& sight, std::vector<WordClaim> claims, const Model& model) {
  const int count = static_cast<int>(claims.size());
  PhotoEvidence evidence{.claims = std::move(claims),
                         .graph = sight.graph,
                         .inputs = InputSheet(count, sight.graph->size(), kFixedInputCount),
                         .colour = Matrix(count, sight.graph->size())};
  evidence.entered = EnteredOf(sight, evidence.claims, model.glossary);
  if (count == 0) return evidence;
  AddText(sight, model, evidence);
  AddDetectors(sight, model, evidence);
  AddBackdrops(sight, model.parameters.backdrops, evidence);
  AddRegionsAndWords(*sight.graph, evidence);
  if (model.options.adjectives) AddColours(sight, evidence);
  return evidence;
}

}  // namespace wherein
