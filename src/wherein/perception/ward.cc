#include "wherein/perception/ward.h"

#include <algorithm>
#include <map>
#include <queue>

#include "wherein/perception/disjoint_sets.h"

namespace wherein {
namespace {

using Neighbours = std::vector<std::vector<int>>;

Neighbours FindNeighbours(Size grid, const Owners& owners) {
  Neighbours neighbours(owners.size());
  const auto link_along = [&](int first, int step, int count, bool unowned_too) {
    std::map<int, int> latest;
    for (int patch = first; count-- > 0; patch += step) {
      if (owners[patch] == kNoOwner && !unowned_too) continue;
      const auto [earlier, fresh] = latest.try_emplace(owners[patch], patch);
      if (fresh) continue;
      neighbours[patch].push_back(earlier->second);
      neighbours[earlier->second].push_back(patch);
      earlier->second = patch;
    }
  };
  for (int y = 0; y < grid.height; ++y) link_along(y * grid.width, 1, grid.width, true);
  for (int x = 0; x < grid.width; ++x) link_along(x, grid.width, grid.height, true);
  // However scattered a detection's patches are, they can become one group.
  link_along(0, 1, grid.width * grid.height, false);
  return neighbours;
}

struct Join {
  float cost;
  int first;
  int second;
  int size;  // Of both when the cost was found. Groups only grow, so any other size means that it is out of date.

  auto operator<=>(const Join&) const = default;
};

class Forest {
 public:
  Forest(const Patches& patches, const Owners& owners)
      : sums_(patches.features),
        sizes_(patches.count(), 1),
        groups_(patches.count()),
        neighbours_(FindNeighbours(patches.grid, owners)) {
    for (int patch = 0; patch < patches.count(); ++patch) squares_.push_back(Dot(sums_.Row(patch), sums_.Row(patch)));
    for (int patch = 0; patch < patches.count(); ++patch) {
      for (const int other : neighbours_[patch]) {
        if (patch < other) Offer(patch, other);
      }
    }
  }

  int Root(int patch) { return groups_.Root(patch); }

  bool JoinCheapest() {
    while (!joins_.empty()) {
      const auto [cost, a, b, size] = joins_.top();
      joins_.pop();
      if (Root(a) != a || Root(b) != b || sizes_[a] + sizes_[b] != size) continue;
      groups_.Join(a, b);
      sizes_[a] = size;
      AddScaled(sums_.Row(a), 1, sums_.Row(b));
      squares_[a] = Dot(sums_.Row(a), sums_.Row(a));
      std::vector<int>& around = neighbours_[a];
      around.append_range(neighbours_[b]);
      for (int& other : around) other = Root(other);
      std::erase(around, a);
      std::ranges::sort(around);
      around.erase(std::ranges::unique(around).begin(), around.end());
      for (const int other : around) Offer(a, other);
      return true;
    }
    return false;
  }

 private:
  void Offer(int a, int b) {
    const float m = sizes_[a];
    const float n = sizes_[b];
    const float distance =
        squares_[a] / (m * m) + squares_[b] / (n * n) - 2 * Dot(sums_.Row(a), sums_.Row(b)) / (m * n);
    joins_.push({distance * m * n / (m + n), a, b, sizes_[a] + sizes_[b]});
  }

  Matrix sums_;
  std::vector<float> squares_;
  std::vector<int> sizes_;
  DisjointSets groups_;
  Neighbours neighbours_;
  std::priority_queue<Join, std::vector<Join>, std::greater<>> joins_;
};

}  // namespace

Grouping GroupByWard(const Patches& patches, const Owners& owners, int groups) {
  Forest forest(patches, owners);
  for (int left = patches.count(); left > groups && forest.JoinCheapest();) --left;
  std::map<int, int> numbers;
  Grouping grouping;
  for (int patch = 0; patch < patches.count(); ++patch) {
    grouping.push_back(numbers.try_emplace(forest.Root(patch), numbers.size()).first->second);
  }
  return grouping;
}

}  // namespace wherein
