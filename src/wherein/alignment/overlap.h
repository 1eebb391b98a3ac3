#pragma once

#include <cstdint>
#include <vector>

#include "wherein/base/mask.h"
#include "wherein/base/matrix.h"
#include "wherein/model/label.h"
#include "wherein/model/perception.h"

namespace wherein {

// How a photo's regions lie against boxes, masks and each other. It refers to the perception, which must outlive it.
class RegionOverlap {
 public:
  explicit RegionOverlap(const Perception& perception);

  // For each region, the share of it that is inside.
  std::vector<float> Inside(const Box& box) const;
  std::vector<float> Inside(const Mask& mask) const;
  std::vector<float> Inside(const Label& label) const;

  // For each region, the mean of a grid that has the size of the region map.
  std::vector<float> Means(const Grid<std::uint8_t>& values) const;

  // Regions by regions: the length, in cells, of the border that two share.
  const Matrix& borders() const { return borders_; }

 private:
  struct Run {
    int begin;
    int end;
    RegionIndex region;
  };

  std::vector<float> Shares(std::vector<float> sums) const;

  const Grid<RegionIndex>& map_;
  std::vector<Run> runs_;
  std::vector<int> row_starts_;  // Places in `runs_`.
  std::vector<float> cells_;     // Of each region.
  Matrix borders_;
};

}  // namespace wherein
