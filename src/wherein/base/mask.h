#pragma once

#include <cstdint>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/grid.h"

namespace wherein {

// Where a set of cells lies, in fractions of the photo.
struct Extent {
  Box box;
  Point centre;  // Of mass.
  float area = 0;

  static Extent Of(const Box& box) { return {box, box.Centre(), box.Area()}; }
  bool operator==(const Extent&) const = default;
};

// The extent of two sets that share no cell.
Extent Union(const Extent& a, const Extent& b);

// Part of a photo, on a grid of any size laid over the whole of it.
struct Mask {
  Size size;
  // Row by row: a count of cells outside the mask, then inside, then outside, and so on. They sum to the size.
  std::vector<std::uint32_t> runs;

  // True when there is no mask at all, as opposed to one that covers nothing.
  bool empty() const { return runs.empty(); }
  bool operator==(const Mask&) const = default;
};

// Cells that are not zero are inside.
Mask ToMask(const Grid<std::uint8_t>& cells);

// The cells whose centres are in the box, and at least one.
Mask ToMask(const Box& box, Size size);

// One inside and zero outside, at any size.
Grid<std::uint8_t> ToCells(const Mask& mask, Size size);

Extent ExtentOf(const Mask& mask);

}  // namespace wherein
