#include "wherein/perception/tidying.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "wherein/perception/disjoint_sets.h"
#include "wherein/perception/patches.h"
#include "wherein/perception/runs.h"

namespace wherein {
namespace {

struct Run {
  RegionIndex region;
  int y;
  int x0;
  int x1;
};

// Calls visit(a, b, length) for each two runs that share a border.
template <typename Visit>
void ForEachBorder(const std::vector<Run>& runs, Visit visit) {
  for (int i = 0, above = 0; i < std::ssize(runs); ++i) {
    const Run& run = runs[i];
    if (run.x0 > 0) visit(i - 1, i, 1);
    if (run.y == 0) continue;
    for (int x = run.x0; x < run.x1;) {
      const int end = std::min(runs[above].x1, run.x1);
      visit(above, i, end - x);
      x = end;
      if (runs[above].x1 == end) ++above;
    }
  }
}

// Returns whether any island was absorbed.
bool AbsorbShoreIslands(Grid<RegionIndex>& map, int least, std::span<const int> owners) {
  std::vector<Run> runs;
  ForEachRun(map, [&](RegionIndex region, int y, int x0, int x1) { runs.push_back({region, y, x0, x1}); });
  DisjointSets pieces(runs.size());
  ForEachBorder(runs, [&](int a, int b, int /*length*/) {
    if (runs[a].region == runs[b].region) pieces.Join(a, b);
  });
  std::vector<int> areas(runs.size());
  std::vector<int> largest(owners.size());
  for (int i = 0; i < std::ssize(runs); ++i) {
    const int area = areas[pieces.Root(i)] += runs[i].x1 - runs[i].x0;
    largest[runs[i].region] = std::max(largest[runs[i].region], area);
  }
  const auto is_island = [&](int run) {
    const int area = areas[pieces.Root(run)];
    return area < least && (owners[runs[run].region] == kNoOwner || area < largest[runs[run].region]);
  };

  std::map<int, std::map<RegionIndex, int>> shores;
  ForEachBorder(runs, [&](int a, int b, int length) {
    if (is_island(a) == is_island(b)) return;
    if (is_island(b)) std::swap(a, b);
    shores[pieces.Root(a)][runs[b].region] += length;
  });
  for (int i = 0; i < std::ssize(runs); ++i) {
    const auto shore = is_island(i) ? shores.find(pieces.Root(i)) : shores.end();
    if (shore == shores.end()) continue;
    const auto longest = std::ranges::max_element(shore->second, {}, [](const auto& entry) { return entry.second; });
    std::ranges::fill(map.Row(runs[i].y).subspan(runs[i].x0, runs[i].x1 - runs[i].x0), longest->first);
  }
  return !shores.empty();
}

}  // namespace

Grid<RegionIndex> SmoothBorders(const Grid<RegionIndex>& map) {
  Grid<RegionIndex> smooth = map;
  const int last = map.width() - 1;
  for (int y = 1; y + 1 < map.height(); ++y) {
    const RegionIndex* above = map.Row(y - 1).data();
    const RegionIndex* row = map.Row(y).data();
    const RegionIndex* below = map.Row(y + 1).data();
    RegionIndex* out = smooth.Row(y).data();
    for (int x = 1; x < last; ++x) {
      const std::array around{above[x],     below[x],     row[x - 1],   row[x + 1],  row[x],
                              above[x - 1], above[x + 1], below[x - 1], below[x + 1]};
      RegionIndex winner = row[x];
      // Any five of the nine but the middle and the corners include one of the four sides.
      for (int side = 0; side < 4; ++side) {
        std::uint8_t votes = 0;
        for (const RegionIndex region : around) votes += region == around[side] ? 1 : 0;
        winner = votes >= 5 ? around[side] : winner;
      }
      out[x] = winner;
    }
  }
  return smooth;
}

void AbsorbIslands(Grid<RegionIndex>& map, int least, std::span<const int> owners) {
  // An island among islands has a shore only once they have gone.
  while (AbsorbShoreIslands(map, least, owners)) {
  }
}

}  // namespace wherein
