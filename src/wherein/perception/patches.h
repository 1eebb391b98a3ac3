#pragma once

#include <cstdint>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/matrix.h"

namespace wherein {

// DINOv2's view of a picture: one unit-length row for each cell of a grid, row by row.
struct Patches {
  Size grid;
  Matrix features;

  int count() const { return features.rows(); }
  Box BoxOf(int patch) const {
    const int column = patch % grid.width;
    const int row = patch / grid.width;
    return ToFractions({column + 0.0F, row + 0.0F, column + 1.0F, row + 1.0F}, grid);
  }
};

// For each patch, the number of its group. Groups are numbered from zero, with none left out.
using Grouping = std::vector<int>;

// For each patch, the place of the detection that it belongs to, or kNoOwner.
using Owners = std::vector<int>;
inline constexpr int kNoOwner = -1;

}  // namespace wherein
