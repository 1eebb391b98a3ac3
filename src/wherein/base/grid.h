#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wherein/base/box.h"

namespace wherein {

// Cells laid over the whole upright photo, row by row from the top.
template <typename Cell>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, Cell value = {}) : size_(size), cells_(size.Count(), value) {}

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  bool empty() const { return cells_.empty(); }

  Cell& operator()(int x, int y) { return cells_[Offset(y) + x]; }
  const Cell& operator()(int x, int y) const { return cells_[Offset(y) + x]; }
  std::span<Cell> Row(int y) { return cells().subspan(Offset(y), size_.width); }
  std::span<const Cell> Row(int y) const { return cells().subspan(Offset(y), size_.width); }
  std::span<Cell> cells() { return cells_; }
  std::span<const Cell> cells() const { return cells_; }

  bool operator==(const Grid&) const = default;

 private:
  std::size_t Offset(int y) const { return static_cast<std::size_t>(y) * size_.width; }

  Size size_;
  std::vector<Cell> cells_;
};

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Rgb&) const = default;
};

// Upright sRGB.
using Image = Grid<Rgb>;

// Resizes a map of labels. Each new cell takes the label with the most bilinear weight, so that an enlarged map has
// smooth borders instead of stairs. Defined for 8- and 16-bit labels.
template <typename Label>
Grid<Label> ResizeLabels(const Grid<Label>& labels, Size size);

}  // namespace wherein
