#include "wherein/perception/normalized_cuts.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <random>

namespace wherein {
namespace {

constexpr float kSharpness = 8;  // Of the fall in an edge's weight with the cosine.
constexpr float kReach = 3;      // In patches.
constexpr int kIterations = 300;

// Shi and Malik's Eq. 11.
Matrix EdgeWeights(const Patches& patches, const std::vector<int>& members) {
  Matrix features;
  for (const int patch : members) features.AppendRow(patches.features.Row(patch));
  Matrix weights = RowDots(features, features);
  const int width = patches.grid.width;
  for (int i = 0; i < weights.rows(); ++i) {
    for (int j = 0; j < weights.columns(); ++j) {
      const int across = members[i] % width - members[j] % width;
      const int down = members[i] / width - members[j] / width;
      const float distance = (across * across + down * down) / (kReach * kReach);
      // The floor keeps the graph connected, and its products clear of slow subnormal numbers.
      weights(i, j) = std::exp(std::max(kSharpness * (weights(i, j) - 1) - distance, -20.0F));
    }
  }
  return weights;
}

// The second smallest eigenvector of (D - W) y = λ D y, by a lazy random walk with its constant part taken out.
std::vector<float> SecondEigenvector(const Matrix& weights, const std::vector<float>& degrees) {
  std::minstd_rand random;
  Matrix y(1, weights.rows());
  for (float& value : y.values()) value = static_cast<float>(random()) / std::minstd_rand::max();
  const float volume = std::reduce(degrees.begin(), degrees.end());
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const Matrix pulled = RowDots(y, weights);
    for (int i = 0; i < y.columns(); ++i) y(0, i) += pulled(0, i) / degrees[i];
    const float mean = Dot(y.values(), degrees) / volume;
    for (float& value : y.values()) value -= mean;
    Normalize(y.values());
  }
  return {y.values().begin(), y.values().end()};
}

// A group, with its members in such an order that its best cut parts the first `first_side` from the rest.
struct Part {
  std::vector<int> members;
  int first_side = 0;
  double cost = std::numeric_limits<double>::infinity();
};

// Tries every threshold on the eigenvector against Eq. 2.
Part WithBestCut(const Patches& patches, const std::vector<int>& members) {
  if (members.size() < 2) return {members};
  const Matrix weights = EdgeWeights(patches, members);
  std::vector<float> degrees(members.size());
  for (int i = 0; i < weights.rows(); ++i) AddScaled(degrees, 1, weights.Row(i));
  const std::vector<float> eigenvector = SecondEigenvector(weights, degrees);
  std::vector<int> order(members.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return eigenvector[i]; });

  Part part;
  const double volume = std::reduce(degrees.begin(), degrees.end(), 0.0);
  double cut = 0;
  double side = 0;
  for (int moved = 0; moved < std::ssize(order); ++moved) {
    const int i = order[moved];
    part.members.push_back(members[i]);
    if (moved + 1 == std::ssize(order)) break;
    side += degrees[i];
    cut += degrees[i] - weights(i, i);
    for (int earlier = 0; earlier < moved; ++earlier) cut -= 2 * weights(i, order[earlier]);
    if (const double cost = cut / side + cut / (volume - side); cost < part.cost) {
      part.cost = cost;
      part.first_side = moved + 1;
    }
  }
  return part;
}

}  // namespace

Grouping GroupByNormalizedCuts(const Patches& patches, const Owners& owners, int groups) {
  std::map<int, std::vector<int>> by_owner;
  for (int patch = 0; patch < patches.count(); ++patch) by_owner[owners[patch]].push_back(patch);
  std::vector<Part> parts;
  parts.reserve(by_owner.size());
  for (const auto& [owner, members] : by_owner) parts.push_back(WithBestCut(patches, members));
  while (std::ssize(parts) < groups) {
    Part& cheapest = *std::ranges::min_element(parts, {}, &Part::cost);
    if (cheapest.first_side == 0) break;
    const auto middle = cheapest.members.begin() + cheapest.first_side;
    Part second = WithBestCut(patches, {middle, cheapest.members.end()});
    cheapest = WithBestCut(patches, {cheapest.members.begin(), middle});
    parts.push_back(std::move(second));
  }
  Grouping grouping(patches.count());
  for (int number = 0; number < std::ssize(parts); ++number) {
    for (const int patch : parts[number].members) grouping[patch] = number;
  }
  return grouping;
}

}  // namespace wherein
