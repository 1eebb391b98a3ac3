#pragma once

#include <cstdint>

#include "wherein/base/grid.h"

namespace wherein {

// How a stored picture is turned upright: transposed first, then mirrored.
struct Orientation {
  bool transpose = false;
  bool mirror_x = false;
  bool mirror_y = false;

  // Upright for anything but 1 to 8.
  static Orientation FromExif(std::int64_t code);
  int ToExif() const;

  Size Apply(Size stored) const { return transpose ? Size{stored.height, stored.width} : stored; }
  Point Apply(Point stored) const;
  Box Apply(const Box& stored) const;
  // Defined for pixels and for bytes.
  template <typename Cell>
  Grid<Cell> Apply(Grid<Cell> stored) const;
  Orientation Inverse() const { return transpose ? Orientation{true, mirror_y, mirror_x} : *this; }

  bool operator==(const Orientation&) const = default;
};

}  // namespace wherein
