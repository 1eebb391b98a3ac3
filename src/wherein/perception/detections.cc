#include "wherein/perception/detections.h"

#include <algorithm>
#include <cmath>

#include "wherein/perception/knob.h"

namespace wherein {
namespace {

constexpr float kLeastScore = 0.03F;
constexpr std::size_t kMostDetections = 100;
constexpr std::size_t kMostCutOuts = 24;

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
  const float sharpness = K(SHARP, 10) / 16;
  for (float& value : affinities.values()) {
    value = 1 + sharpness * (std::max(value, 0.0F) - 1);  // Four squarings make this close to an exponential.
    for (int i = 0; i < 4; ++i) value *= value;
  }
  for (int patch = 0; patch < patches.count(); ++patch) affinities(patch, patch) = K(SELF, 0.3);
  return affinities;
}

// For each vote's patch, the belief that it is on the object: the mean belief of the patches that look like it.
std::vector<float> Beliefs(const Matrix& affinities, const std::vector<Vote>& votes, const std::vector<float>& voices) {
  std::vector<float> opinions(voices.size());
  std::vector<float> totals;
  for (const Vote& vote : votes) {
    opinions[vote.patch] = vote.prior;
    totals.push_back(Dot(affinities.Row(vote.patch), voices));
  }
  std::vector<float> beliefs(votes.size());
  for (int round = 0; round < K(ROUNDS, 2); ++round) {
    float highest = 0;
    for (std::size_t i = 0; i < votes.size(); ++i) {
      beliefs[i] = Dot(affinities.Row(votes[i].patch), opinions) / totals[i];
      highest = std::max(highest, beliefs[i]);
    }
    for (std::size_t i = 0; i < votes.size(); ++i) {
      beliefs[i] = beliefs[i] / highest * (1 - K(MIX, 0.15)) + K(MIX, 0.15) * votes[i].prior;
      opinions[votes[i].patch] =
          votes[i].covered * std::clamp(0.5F + K(GAIN, 2) * (beliefs[i] - K(T, 0.5)), 0.01F, 1.0F);
    }
  }
  return beliefs;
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
    const Detection& detection = detections[i];
    const auto repeats = [&](int earlier) {
      return IntersectionOverUnion(detections[earlier].box, detection.box) >
             (detections[earlier].detector == detection.detector ? K(NMS, 0.55) : 0.8F);
    };
    if (detection.score >= K(CUT, 0.5) && std::ranges::none_of(chosen, repeats)) chosen.push_back(i);
  }
  return chosen;
}

float BoxPrior(const Box& box, Point point) {
  if (!box.Contains(point)) return 0;
  const float x = 2 * (point.x - box.Centre().x) / box.Width();
  const float y = 2 * (point.y - box.Centre().y) / box.Height();
  return std::max(1 - K(PRIOR, 0.55) * (x * x + y * y), 0.05F);
}

Owners FindOwners(const Patches& patches, std::span<const Detection> detections, std::span<const int> chosen) {
  Owners owners(patches.count(), kNoOwner);
  if (chosen.empty()) return owners;
  const Matrix affinities = Affinities(patches);
  std::vector<std::vector<Vote>> votes;
  for (const int place : chosen) votes.push_back(VotesInside(patches, detections[place].box));

  std::vector<float> strongest(patches.count());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const Detection& detection = detections[chosen[i]];
    // Another of its kind looks like this object without being background, so it has little say.
    std::vector<float> voices(patches.count(), K(OUT, 1));
    for (std::size_t other = 0; other < chosen.size(); ++other) {
      if (detections[chosen[other]].detector != detection.detector) continue;
      for (const Vote& vote : votes[other]) voices[vote.patch] *= 1 - K(KIN, 0.8) * vote.covered;
    }
    for (const Vote& vote : votes[i]) voices[vote.patch] += (1 - voices[vote.patch]) * vote.covered;
    const std::vector<float> beliefs = Beliefs(affinities, votes[i], voices);
    // A small box within a large one is usually in front.
    const float frontness = std::pow(detection.box.Area(), -K(FRONT, 0.2));
    for (std::size_t v = 0; v < beliefs.size(); ++v) {
      const Vote& vote = votes[i][v];
      if (beliefs[v] < K(T, 0.5) || vote.covered < K(COVER, 0.35) || beliefs[v] * frontness <= strongest[vote.patch])
        continue;
      strongest[vote.patch] = beliefs[v] * frontness;
      owners[vote.patch] = chosen[i];
    }
  }
  return owners;
}

}  // namespace wherein
