#include "wherein/base/mask.h"

#include <cmath>
#include <utility>

#include "wherein/base/error.h"

namespace wherein {
namespace {

// Calls visit(y, first x, one past the last x) for each stretch of a row that is inside.
template <typename Visitor>
void ForEachStretch(const Mask& mask, Visitor visit) {
  const std::int64_t width = mask.size.width;
  std::int64_t start = 0;
  for (std::size_t i = 0; i < mask.runs.size(); ++i) {
    const std::int64_t end = start + mask.runs[i];
    if (end > mask.size.Count()) Fail<DamagedError>("a mask is longer than its picture");
    while (i % 2 == 1 && start < end) {
      const std::int64_t y = start / width;
      const std::int64_t stop = std::min(end, (y + 1) * width);
      visit(static_cast<int>(y), static_cast<int>(start - y * width), static_cast<int>(stop - y * width));
      start = stop;
    }
    start = end;
  }
}

std::pair<int, int> CellRange(float from, float to, int count) {
  const int first = std::clamp(static_cast<int>(std::lround(from * count)), 0, count - 1);
  return {first, std::clamp(static_cast<int>(std::lround(to * count)), first + 1, count)};
}

}  // namespace

Extent Union(const Extent& a, const Extent& b) {
  const float area = a.area + b.area;
  if (area <= 0) return a;
  const Point centre{(a.centre.x * a.area + b.centre.x * b.area) / area,
                     (a.centre.y * a.area + b.centre.y * b.area) / area};
  return {Union(a.box, b.box), centre, area};
}

Mask ToMask(const Grid<std::uint8_t>& cells) {
  Mask mask{.size = cells.size()};
  const auto all = cells.cells();
  bool inside = false;
  for (auto start = all.begin(); start != all.end(); inside = !inside) {
    const auto end = std::find_if(start, all.end(), [inside](std::uint8_t cell) { return (cell != 0) != inside; });
    mask.runs.push_back(end - start);
    start = end;
  }
  return mask;
}

Mask ToMask(const Box& box, Size size) {
  const auto [left, right] = CellRange(box.x0, box.x1, size.width);
  const auto [top, bottom] = CellRange(box.y0, box.y1, size.height);
  Grid<std::uint8_t> cells(size);
  for (int y = top; y < bottom; ++y) std::ranges::fill(cells.Row(y).subspan(left, right - left), 1);
  return ToMask(cells);
}

Grid<std::uint8_t> ToCells(const Mask& mask, Size size) {
  Grid<std::uint8_t> cells(mask.size);
  ForEachStretch(mask, [&](int y, int from, int to) { std::ranges::fill(cells.Row(y).subspan(from, to - from), 1); });
  if (mask.size == size) return cells;
  return ResizeLabels(cells, size);
}

Extent ExtentOf(const Mask& mask) {
  Box pixels;
  double count = 0;
  double sum_x = 0;
  double sum_y = 0;
  ForEachStretch(mask, [&](int y, int from, int to) {
    pixels = Union(pixels, Box(from, y, to, y + 1));
    count += to - from;
    sum_x += (to - from) * (from + to) / 2.0;
    sum_y += (to - from) * (y + 0.5);
  });
  if (count == 0) return {};
  const Point centre(sum_x / count / mask.size.width, sum_y / count / mask.size.height);
  return {ToFractions(pixels, mask.size), centre, static_cast<float>(count / mask.size.Count())};
}

}  // namespace wherein
