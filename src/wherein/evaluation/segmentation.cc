#include "wherein/evaluation/segmentation.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "wherein/base/error.h"

namespace wherein {
namespace {

constexpr double kBoundaryTolerance = 0.0075;

// Pixels whose right or lower neighbour is in another segment.
Grid<std::uint8_t> Borders(const Partition& partition) {
  Grid<std::uint8_t> borders(partition.size());
  for (int y = 0; y < partition.height(); ++y) {
    for (int x = 0; x < partition.width(); ++x) {
      const bool across = x + 1 < partition.width() && partition(x + 1, y) != partition(x, y);
      const bool down = y + 1 < partition.height() && partition(x, y + 1) != partition(x, y);
      borders(x, y) = across || down ? 1 : 0;
    }
  }
  return borders;
}

// The share of the pixels in `borders` that have one of `others` near them.
double ShareNear(const Grid<std::uint8_t>& borders, const Grid<std::uint8_t>& others) {
  const auto [width, height] = borders.size();
  const int reach = static_cast<int>(std::lround(kBoundaryTolerance * std::hypot(width, height)));
  int count = 0;
  int near = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (borders(x, y) == 0) continue;
      const int x0 = std::max(x - reach, 0);
      const int x1 = std::min(x + reach + 1, width);
      bool found = false;
      for (int row = std::max(y - reach, 0); row < std::min(y + reach + 1, height) && !found; ++row) {
        found = std::ranges::contains(others.Row(row).subspan(x0, x1 - x0), 1);
      }
      ++count;
      near += found ? 1 : 0;
    }
  }
  return count > 0 ? static_cast<double>(near) / count : 1;
}

struct SegmentTally {
  double area = 0;
  double best = 0;
};

}  // namespace

SegmentationScores ScoreSegmentation(const Partition& found, const Partition& truth) {
  Check(found.size() == truth.size() && !truth.empty(), "partitions of one picture");
  std::map<std::pair<std::uint32_t, std::uint32_t>, double> shared;
  for (std::size_t i = 0; i < truth.cells().size(); ++i) ++shared[{found.cells()[i], truth.cells()[i]}];
  std::map<std::uint32_t, SegmentTally> regions;
  std::map<std::uint32_t, SegmentTally> segments;
  for (const auto& [pair, area] : shared) {
    regions[pair.first].area += area;
    segments[pair.second].area += area;
  }

  const auto pixels = static_cast<double>(truth.cells().size());
  SegmentationScores scores;
  double disagreements = 0;  // Ordered pairs that one joins and the other parts.
  for (const auto& [pair, area] : shared) {
    SegmentTally& region = regions[pair.first];
    SegmentTally& segment = segments[pair.second];
    region.best = std::max(region.best, area);
    segment.best = std::max(segment.best, area / (region.area + segment.area - area));
    disagreements += area * (region.area + segment.area - 2 * area);
    scores.variation += area / pixels * std::log2(region.area * segment.area / (area * area));
  }
  scores.rand_index = 1 - disagreements / std::max(pixels * (pixels - 1), 1.0);
  for (const auto& [number, segment] : segments) scores.covering += segment.best * segment.area / pixels;
  for (const auto& [number, region] : regions) scores.ceiling += region.best / pixels;

  const Grid<std::uint8_t> found_borders = Borders(found);
  const Grid<std::uint8_t> true_borders = Borders(truth);
  scores.boundary_recall = ShareNear(true_borders, found_borders);
  scores.boundary_precision = ShareNear(found_borders, true_borders);
  return scores;
}

SegmentationScores MeanScores(std::span<const SegmentationScores> scores) {
  using Scores = SegmentationScores;
  Scores mean;
  for (const auto measure : {&Scores::covering, &Scores::rand_index, &Scores::variation, &Scores::ceiling,
                             &Scores::boundary_recall, &Scores::boundary_precision}) {
    for (const Scores& one : scores) mean.*measure += one.*measure / static_cast<double>(scores.size());
  }
  return mean;
}

Partition Tiles(Size size, int count) {
  const int rows = std::clamp<int>(std::lround(std::sqrt(1.0 * count * size.height / size.width)), 1, count);
  const int columns = (count + rows / 2) / rows;
  Partition tiles(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) tiles(x, y) = y * rows / size.height * columns + x * columns / size.width;
  }
  return tiles;
}

}  // namespace wherein
