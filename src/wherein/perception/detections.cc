#include "wherein/perception/detections.h"

#include <algorithm>
#include <cmath>

namespace wherein {
namespace {

constexpr float kLeastScore = 0.03F;
constexpr std::size_t kMostDetections = 100;

constexpr std::size_t kMostCutOuts = 24;
constexpr float kCutOutScore = 0.5F;  // Lower finds more small things, and cuts false ones out of true ones.
// Two boxes are one thing above these overlaps. Lower loses one of two that stand close; higher halves a single thing.
constexpr float kSameKindOverlap = 0.45F;
constexpr float kOtherKindOverlap = 0.8F;
// A box that lies this far within another of its kind, or around it, is a thing of its own only at this score.
constexpr float kNestedShare = 0.8F;
constexpr float kNestedScore = 0.92F;

constexpr float kPriorFall = 0.55F;    // From the middle of a box to the middle of a side.
constexpr float kPriorWeight = 0.15F;  // Of the place in the box, against the patches that look alike.
constexpr float kSharpness = 6;        // Lower lets a thing's unlike parts vouch for each other, and the ground too.
constexpr int kBeliefRounds = 2;       // More shrink a mask to its most typical part.
constexpr float kLeastBelief = 0.55F;  // Trades missed limbs against a halo.
constexpr float kLeastCover = 0.35F;   // Of a patch by the box.
constexpr float kFrontPower = 0.2F;    // How strongly a contested patch goes to the smaller box.

bool IsSecondGuess(const Detection& detection, const Detection& better) {
  const float overlap = IntersectionOverUnion(better.box, detection.box);
  if (better.detector != detection.detector) return overlap > kOtherKindOverlap;
  const bool nested =
      Intersection(better.box, detection.box).Area() > kNestedShare * std::min(better.box.Area(), detection.box.Area());
  return overlap > kSameKindOverlap || (nested && detection.score < kNestedScore);
}

// Shares of a patch: what is probably on the object, and what is in its box.
struct Vote {
  int patch;
  float prior;
  float covered;
};

std::vector<Vote> VotesInside(const Patches& patches, const Box& box) {
  std::vector<Vote> votes;
  for (int patch = 0; patch < patches.count(); ++patch) {
    const Box cell = patches.BoxOf(patch);
    const Box shared = Intersection(cell, box);
    const float covered = shared.Area() / cell.Area();
    if (covered > 0) votes.push_back({patch, covered * BoxPrior(box, shared.Centre()), covered});
  }
  return votes;
}

// How much each patch's opinion counts for each other patch.
Matrix Affinities(const Patches& patches) {
  Matrix affinities = RowDots(patches.features, patches.features);
  for (float& value : affinities.values()) {
    value = 1 + kSharpness / 16 * (std::max(value, 0.0F) - 1);  // Four squarings make this close to an exponential.
    for (int i = 0; i < 4; ++i) value *= value;
  }
  return affinities;
}

// The share of a patch that is on the object, with the belief pushed towards yes or no.
float Opinion(const Vote& vote, float belief) {
  return vote.covered * std::clamp(0.5F + 2 * (belief - kLeastBelief), 0.01F, 1.0F);
}

// For each vote's patch, the belief that it is on the object: the mean opinion of the patches that look like it.
std::vector<float> Beliefs(const Matrix& affinities, const std::vector<Vote>& votes, const std::vector<float>& voices) {
  std::vector<float> opinions(voices.size());
  std::vector<float> totals;
  for (const Vote& vote : votes) {
    opinions[vote.patch] = vote.prior;
    totals.push_back(Dot(affinities.Row(vote.patch), voices));
  }
  std::vector<float> beliefs(votes.size());
  for (int round = 0; round < kBeliefRounds; ++round) {
    float highest = 1e-20F;
    for (std::size_t i = 0; i < votes.size(); ++i) {
      beliefs[i] = Dot(affinities.Row(votes[i].patch), opinions) / totals[i];
      highest = std::max(highest, beliefs[i]);
    }
    for (std::size_t i = 0; i < votes.size(); ++i) {
      beliefs[i] = std::lerp(beliefs[i] / highest, votes[i].prior, kPriorWeight);
      opinions[votes[i].patch] = Opinion(votes[i], beliefs[i]);
    }
  }
  return beliefs;
}

struct Contender {
  int place;
  Detection detection;
  std::vector<Vote> votes;
};

// How much say each patch has. Another thing of the same kind looks like this one without being background.
std::vector<float> Voices(const Contender& contender, const std::vector<Contender>& all, int patches) {
  std::vector<float> voices(patches, 1);
  for (const Contender& other : all) {
    if (other.detection.detector != contender.detection.detector) continue;
    for (const Vote& vote : other.votes) voices[vote.patch] *= 1 - vote.covered;
  }
  for (const Vote& vote : contender.votes) voices[vote.patch] = std::lerp(voices[vote.patch], 1.0F, vote.covered);
  return voices;
}

}  // namespace

std::vector<Detection> ListDetections(const Matrix& probabilities, const Matrix& boxes) {
  std::vector<Detection> detections;
  for (int query = 0; query < boxes.rows(); ++query) {
    const std::span<const float> b = boxes.Row(query);
    const Box box = Intersection({b[0] - b[2] / 2, b[1] - b[3] / 2, b[0] + b[2] / 2, b[1] + b[3] / 2}, kWholeFrame);
    for (int category = 0; category < probabilities.columns() && !box.empty(); ++category) {
      const float score = probabilities(query, category);
      if (score >= kLeastScore) detections.push_back({static_cast<std::uint8_t>(category), score, box});
    }
  }
  std::ranges::stable_sort(detections, std::greater(), &Detection::score);
  detections.resize(std::min(detections.size(), kMostDetections));
  return detections;
}

std::vector<int> ChooseCutOuts(std::span<const Detection> detections) {
  std::vector<int> chosen;
  for (int i = 0; i < std::ssize(detections) && chosen.size() < kMostCutOuts; ++i) {
    const auto repeats = [&](int earlier) { return IsSecondGuess(detections[i], detections[earlier]); };
    if (detections[i].score >= kCutOutScore && std::ranges::none_of(chosen, repeats)) chosen.push_back(i);
  }
  return chosen;
}

float BoxPrior(const Box& box, Point point) {
  if (!box.Contains(point)) return 0;
  const float x = 2 * (point.x - box.Centre().x) / box.Width();
  const float y = 2 * (point.y - box.Centre().y) / box.Height();
  return std::max(1 - kPriorFall * (x * x + y * y), 0.05F);
}

Owners FindOwners(const Patches& patches, std::span<const Detection> detections, std::span<const int> chosen) {
  Owners owners(patches.count(), kNoOwner);
  if (chosen.empty()) return owners;
  const Matrix affinities = Affinities(patches);
  std::vector<Contender> contenders;
  for (const int place : chosen) {
    contenders.push_back({place, detections[place], VotesInside(patches, detections[place].box)});
  }
  // A small box within a large one is usually in front, so it goes first: the couch is not to learn from the cat.
  std::ranges::stable_sort(contenders, {}, [](const Contender& contender) { return contender.detection.box.Area(); });

  std::vector<float> taken(patches.count());
  std::vector<float> strongest(patches.count());
  for (Contender& contender : contenders) {
    for (Vote& vote : contender.votes) vote.prior *= 1 - taken[vote.patch];
    const std::vector<float> beliefs =
        Beliefs(affinities, contender.votes, Voices(contender, contenders, patches.count()));
    const float frontness = std::pow(contender.detection.box.Area(), -kFrontPower);
    for (std::size_t i = 0; i < beliefs.size(); ++i) {
      const Vote& vote = contender.votes[i];
      taken[vote.patch] = std::max(taken[vote.patch], Opinion(vote, beliefs[i]));
      const float strength = beliefs[i] * frontness;
      if (beliefs[i] < kLeastBelief || vote.covered < kLeastCover || strength <= strongest[vote.patch]) continue;
      strongest[vote.patch] = strength;
      owners[vote.patch] = contender.place;
    }
  }
  return owners;
}

}  // namespace wherein
