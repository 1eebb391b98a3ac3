#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "wherein/base/grid.h"

namespace wherein {

// Pixels from (x0, y0) up to, but not including, (x1, y1).
struct Window {
  int x0 = 0;
  int y0 = 0;
  int x1 = 0;
  int y1 = 0;
};

// A float a pixel, with zeros all round, so that filters need no special case at the border.
class Plane {
 public:
  static constexpr int kMargin = 16;

  explicit Plane(Size size)
      : stride_((size.width + 2 * kMargin - 1) / kMargin * kMargin),
        values_(stride_ * (size.height + 2 * kMargin + 2)) {}

  float* Row(int y) { return values_.data() + (y + kMargin + 1) * stride_; }
  const float* Row(int y) const { return values_.data() + (y + kMargin + 1) * stride_; }
  std::ptrdiff_t stride() const { return stride_; }

  void Clear(const Window& window) {
    for (int y = window.y0; y < window.y1; ++y) std::fill(Row(y) + window.x0, Row(y) + window.x1, 0.0F);
  }

 private:
  std::ptrdiff_t stride_;
  std::vector<float> values_;
};

// Averages each pixel with those near it that are most like it in colour, first far and then near, which moves the
// soft border of a mask on to the picture's own edges (after Araslanov and Roth 2020).
class EdgeFilter {
 public:
  explicit EdgeFilter(const Image& image);

  // `plane` is zero outside the window, and stays so.
  void Apply(Plane& plane, const Window& window);

  // The weights of the links to four of a pixel's eight neighbours; the other four are those neighbours' own.
  struct Links {
    int distance;
    std::vector<Plane> weights;
    Plane inverse_total;
  };

 private:
  std::vector<Links> links_;
  Plane scratch_;
};

}  // namespace wherein
