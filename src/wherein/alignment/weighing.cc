#include "wherein/alignment/weighing.h"

#include <algorithm>
#include <cmath>

#include "wherein/alignment/fusion.h"

namespace wherein {
namespace {

// With this many other photos, a lesson is half believed.
constexpr float kHalfTaught = 3;
constexpr float kWidestLogit = 30;

float Taught(const Recall& recall, int claim) {
  return recall.other_photos[claim] / (recall.other_photos[claim] + kHalfTaught);
}

void AddHabits(const Habits& habits, float taught, int claim, const RegionGraph& graph, const AlignmentOptions& options,
               InputSheet& inputs) {
  inputs.Fill(claim, kTaught, 2 * taught);
  inputs.Fill(claim, kConsistency, 3 * taught * habits.consistency);
  inputs.Fill(claim, kFrequency, 2 * taught * habits.frequency);
  inputs.Fill(claim, kUsualPeak, taught * habits.peak);
  inputs.Fill(claim, kUsualWhole, taught * habits.whole);
  inputs.Fill(claim, kUsualStrongest, taught * habits.strongest);
  inputs.Fill(claim, kUsualShare, taught * (habits.log_share + 2));
  for (int region = 0; region < graph.size(); ++region) {
    if (options.context)
      inputs(claim, region, kUsualPlace) = taught * habits.places[PlaceOf(graph.extents[region].centre)];
    if (options.fusion == Fusion::kLearned && habits.detector >= 0) {
      const float match = graph.detectors[region] == habits.detector ? 2 : -1;
      inputs(claim, region, kUsualDetector) = taught * match * habits.detector_share * habits.detector_share;
    }
  }
}

void AddRecall(const RegionGraph& graph, const Recall& recall, const AlignmentOptions& options, InputSheet& inputs) {
  const int claims = recall.responses.rows();
  Matrix responses(claims, graph.size());
  Matrix chances(claims, graph.size());
  std::vector<float> total_chance(graph.size());
  float rest = 0;
  float total_taught = 0;
  for (int claim = 0; claim < claims; ++claim) {
    if (recall.lessons[claim] == nullptr) continue;
    const Habits& habits = recall.lessons[claim]->habits;
    const float taught = Taught(recall, claim);
    for (int region = 0; region < graph.size(); ++region) {
      const float response = std::clamp(recall.responses(claim, region) / habits.own_response, -0.5F, 1.5F);
      responses(claim, region) = 2 * response;
      chances(claim, region) = 2 * std::clamp(recall.responses(claim, region) * habits.chance_scale, -0.25F, 1.25F);
      total_chance[region] += habits.trust * chances(claim, region);
      inputs(claim, region, kResponseOverUsual) =
          1.5F * taught * std::clamp(response / (std::max(habits.consistency, 0.0F) + 0.1F), -1.0F, 2.0F);
    }
    const float peak = std::ranges::max(responses.Row(claim));
    for (int region = 0; region < graph.size(); ++region) {
      inputs(claim, region, kResponseUnderPeak) = responses(claim, region) - peak;
    }
    inputs.Fill(claim, kPeakResponse, peak);
    AddHabits(habits, taught, claim, graph, options, inputs);
    rest += taught * habits.trust * (habits.rest - 0.3F);
    total_taught += taught * habits.trust;
  }
  if (total_taught == 0) return;
  inputs.Fill(kResponse, responses);
  inputs.Fill(kAlikeResponse, RowDots(responses, graph.alike));
  inputs.Fill(kJoinedResponse, RowDots(responses, graph.joined));
  inputs.Fill(kResponseOverClaims, MarginsOverOthers(responses, 1.5F));
  inputs.Fill(kChance, chances);
  inputs.Fill(kChanceOverClaims, MarginsOverOthers(chances, 1.5F));
  for (int claim = 0; claim < claims; ++claim) {
    inputs.Fill(claim, kUsualRest, 4 * rest / (total_taught + 0.2F));
    for (int region = 0; region < graph.size(); ++region) {
      inputs(claim, region, kTotalChance) = std::min(total_chance[region], 3.0F);
    }
  }
}

// The softmax of each region's logits beside "something else", whose logit is zero (Eq. 1).
Matrix Believe(const PhotoEvidence& evidence, std::span<const float> logits, const AlignmentOptions& options) {
  const int claims = evidence.claim_count();
  const int regions = evidence.graph->size();
  Matrix beliefs(claims + 1, regions);
  for (int claim = 0; claim < claims; ++claim) {
    const std::span<const float> own = logits.subspan(claim * regions, regions);
    // A colour chooses among a word's regions. If the likeliest lacks it too, the word still stands.
    const std::span<const float> colour = evidence.colour.Row(claim);
    float best_coloured = -kWidestLogit;
    for (int region = 0; region < regions; ++region)
      best_coloured = std::max(best_coloured, own[region] - colour[region]);
    const float relief = std::max(std::min(std::ranges::max(own), 3.0F) - best_coloured, 0.0F);
    for (int region = 0; region < regions; ++region) {
      const float logit = own[region] - std::max(colour[region] - relief, 0.0F);
      if (evidence.entered.Open(claim, region)) {
        beliefs(claim, region) = std::exp(std::clamp(logit, -kWidestLogit, kWidestLogit));
      } else if (evidence.entered.verdicts(claim, region) > 0) {
        beliefs(claim, region) = std::exp(kWidestLogit);
      }
    }
  }
  std::ranges::fill(beliefs.Row(claims), options.something_else ? 1 : std::exp(-2 * kWidestLogit));
  NormalizeColumns(beliefs);
  return beliefs;
}

// Where a row of beliefs lies, and how much of the photo it holds.
struct Holding {
  float share = 0;
  Point centre;
};

// Spatial context (Del Pero et al. 2011, future work): sky is above the grass here if it is in the other photos.
void AddUsualOrder(const PhotoEvidence& evidence, const Recall& recall, std::span<const Holding> holdings,
                   InputSheet& inputs) {
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    if (recall.lessons[claim] == nullptr) continue;
    for (const Neighbour& neighbour : recall.lessons[claim]->neighbours) {
      const auto other = std::ranges::find(evidence.claims, neighbour.word, &WordClaim::key);
      if (other == evidence.claims.end()) continue;
      const Holding& holding = holdings[other - evidence.claims.begin()];
      const float weight = neighbour.above * holding.share / (holding.share + 0.02F);
      for (int region = 0; region < evidence.graph->size(); ++region) {
        const float above = holding.centre.y - evidence.graph->extents[region].centre.y;
        inputs(claim, region, kUsualOrder) += 0.5F * weight * std::clamp(5 * above, -1.0F, 1.0F);
      }
    }
  }
}

// Lets each region see what the others seem to be.
void AddFirstBeliefs(const PhotoEvidence& evidence, const Recall& recall, const Matrix& beliefs,
                     const AlignmentOptions& options, InputSheet& inputs) {
  const RegionGraph& graph = *evidence.graph;
  const int claims = evidence.claim_count();
  Matrix holds = beliefs;  // Each row by area, summing to one.
  std::vector<Holding> holdings(claims + 1);
  for (int claim = 0; claim <= claims; ++claim) {
    Holding& holding = holdings[claim];
    holding.share = Dot(beliefs.Row(claim), graph.areas);
    for (int region = 0; region < graph.size(); ++region) {
      const float weight = holds(claim, region) *= graph.areas[region] / (holding.share + 1e-20F);
      holding.centre.x += weight * graph.extents[region].centre.x;
      holding.centre.y += weight * graph.extents[region].centre.y;
    }
  }
  const Matrix alike = RowDots(beliefs, graph.alike);
  const Matrix joined = RowDots(beliefs, graph.joined);
  const Matrix like_own = RowDots(holds, graph.likeness);
  inputs.Fill(kFirstBelief, beliefs, 2);
  inputs.Fill(kAlikeBelief, alike, 2);
  inputs.Fill(kAdjacentBelief, RowDots(beliefs, graph.adjacent), 2);
  inputs.Fill(kJoinedBelief, joined, 2);
  inputs.Fill(kLikeOwn, like_own, 3);
  std::vector<float> handicaps;
  handicaps.reserve(holdings.size());
  for (const Holding& holding : holdings) handicaps.push_back(0.002F / (holding.share + 0.002F));
  inputs.Fill(kLikeOwnOverOthers, MarginsOverOthers(like_own, 0.4F, handicaps), 5);
  for (int claim = 0; claim < claims; ++claim) {
    const float peak = std::ranges::max(beliefs.Row(claim));
    inputs.Fill(claim, kPeakBelief, LogOdds(peak) / 3);
    inputs.Fill(claim, kShare, std::log(holdings[claim].share + 0.002F) / 2 + 1.5F);
    for (int region = 0; region < graph.size(); ++region) {
      const float across = graph.extents[region].centre.x - holdings[claim].centre.x;
      const float down = graph.extents[region].centre.y - holdings[claim].centre.y;
      inputs(claim, region, kRestBelief) = 2 * beliefs(claims, region);
      inputs(claim, region, kJoinedRest) = 2 * joined(claims, region);
      inputs(claim, region, kAlikeRest) = 2 * alike(claims, region);
      inputs(claim, region, kBeliefOfPeak) = 2 * beliefs(claim, region) / (peak + 1e-20F);
      inputs(claim, region, kDistance) = 4 * std::sqrt(across * across + down * down) - 1;
    }
  }
  if (options.context) AddUsualOrder(evidence, recall, holdings, inputs);
}

void JudgePresence(const PhotoEvidence& evidence, const Matrix& beliefs, const Scorer& scorer,
                   const AlignmentOptions& options, Weighing& weighing) {
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    // The word's few best regions speak for it.
    std::vector<float> weights(std::from_range, beliefs.Row(claim));
    const float peak = std::ranges::max(weights) + 1e-30F;
    for (float& weight : weights) weight = (weight / peak) * (weight / peak) + 1e-6F;
    weighing.presence_inputs.AppendRow(weighing.inputs.Pool(claim, weights));
  }
  weighing.presence = scorer.Logits(weighing.presence_inputs);
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    float& presence = weighing.presence[claim];
    presence = options.something_else ? Sigmoid(presence) : 1;
    if (std::ranges::max(evidence.entered.verdicts.Row(claim)) > 0) presence = 1;
    if (std::ranges::max(beliefs.Row(claim)) == 0) presence = 0;
  }
}

}  // namespace

Weighing Weigh(const PhotoEvidence& evidence, const Recall& recall, const Scorers& scorers,
               const AlignmentOptions& options, bool trust_jargon) {
  Weighing weighing{.inputs = evidence.inputs.Widened()};
  if (evidence.claims.empty()) {
    weighing.beliefs = Believe(evidence, {}, options);
    return weighing;
  }
  InputSheet& inputs = weighing.inputs;
  AddRecall(*evidence.graph, recall, options, inputs);

  const std::vector<float> first = scorers.first.Logits(inputs.rows());
  const Matrix first_beliefs = Believe(evidence, first, options);
  const int regions = evidence.graph->size();
  for (int row = 0; row < first.size(); ++row) {
    inputs(row / regions, row % regions, kFirstOdds) = std::clamp(first[row], -15.0F, 15.0F) / 3;
  }
  AddFirstBeliefs(evidence, recall, first_beliefs, options, inputs);
  JudgePresence(evidence, first_beliefs, scorers.presence, options, weighing);
  for (int claim = 0; claim < evidence.claim_count(); ++claim) {
    const float presence = trust_jargon && evidence.claims[claim].term->IsJargon() ? 1 : weighing.presence[claim];
    inputs.Fill(claim, kPresenceOdds, std::clamp(LogOdds(presence), -6.0F, 4.0F) / 2);
  }

  weighing.beliefs = Believe(evidence, scorers.second.Logits(inputs.rows()), options);
  if (options.fusion == Fusion::kProduct) weighing.beliefs = FuseByProduct(weighing.beliefs, evidence.detected);
  if (options.fusion == Fusion::kAverage) weighing.beliefs = FuseByAverage(weighing.beliefs, evidence.detected);
  return weighing;
}

}  // namespace wherein
