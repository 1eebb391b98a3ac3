#pragma once

#include <cstdint>
#include <span>

#include "wherein/base/grid.h"

namespace wherein {

// Each pixel's segment. The numbers mean nothing but sameness.
using Partition = Grid<std::uint32_t>;

// The first three are as in Arbeláez et al. 2011. All but the variation are shares, and best at one.
struct SegmentationScores {
  double covering = 0;    // Each true segment's best overlap with a region, weighted by its area.
  double rand_index = 0;  // Pairs of pixels that both put together, or both apart.
  double variation = 0;   // Of information, in bits.
  double ceiling = 0;     // Pixels that would be right if each region took its best true segment.
  // True border pixels near a found one, and the reverse. Near is within 0.75% of the diagonal, across and down.
  double boundary_recall = 0;
  double boundary_precision = 0;
};

// The two are of one size.
SegmentationScores ScoreSegmentation(const Partition& found, const Partition& truth);

SegmentationScores MeanScores(std::span<const SegmentationScores> scores);

// About `count` equal tiles, as nearly square as may be: what can be scored without looking at the picture.
Partition Tiles(Size size, int count);

}  // namespace wherein
