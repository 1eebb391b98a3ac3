#include "wherein/photo/polygon.h"

#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace wherein {
namespace {

using Stretch = std::pair<std::int64_t, std::int64_t>;

int FirstCellFrom(double position, int count) { return std::clamp<double>(std::ceil(position - 0.5), 0, count); }

void AddStretches(const Polygon& polygon, Size size, std::vector<Stretch>& stretches) {
  std::vector<std::pair<int, int>> crossings;  // Row, column.
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    Point top = polygon[i];
    Point bottom = polygon[(i + 1) % polygon.size()];
    if (top.y > bottom.y) std::swap(top, bottom);
    const double from = static_cast<double>(top.y) * size.height;
    const double to = static_cast<double>(bottom.y) * size.height;
    for (int y = FirstCellFrom(from, size.height), end = FirstCellFrom(to, size.height); y < end; ++y) {
      const double x = std::lerp(double{top.x}, double{bottom.x}, (y + 0.5 - from) / (to - from));
      crossings.emplace_back(y, FirstCellFrom(x * size.width, size.width));
    }
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const std::int64_t row = std::int64_t{crossings[i].first} * size.width;
    stretches.emplace_back(row + crossings[i].second, row + crossings[i + 1].second);
  }
}

float SquaredDistance(Point a, Point b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

float SquaredDistance(Point point, Point from, Point to) {
  const float along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  const float share = from == to ? 0 : std::clamp(along / SquaredDistance(from, to), 0.0F, 1.0F);
  return SquaredDistance(point, {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
}

// Douglas and Peucker (1973). A border too small to keep three corners stays as it is.
Polygon Simplified(const Polygon& border, float tolerance) {
  Polygon kept;
  std::vector<std::pair<std::size_t, std::size_t>> spans{{0, border.size()}};
  while (!spans.empty()) {
    const auto [first, last] = spans.back();
    spans.pop_back();
    std::size_t farthest = first;
    float most = tolerance * tolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
      const float distance = SquaredDistance(border[i], border[first], border[last % border.size()]);
      if (distance > most) std::tie(farthest, most) = std::pair(i, distance);
    }
    if (farthest == first) {
      kept.push_back(border[first]);
    } else {
      spans.emplace_back(farthest, last);
      spans.emplace_back(first, farthest);
    }
  }
  return kept.size() >= 3 ? kept : border;
}

}  // namespace

Box BoundsOf(std::span<const Polygon> polygons) {
  constexpr float kFar = std::numeric_limits<float>::max();
  Box box{kFar, kFar, -kFar, -kFar};
  for (const Polygon& polygon : polygons) {
    for (const auto [x, y] : polygon)
      box = {std::min(box.x0, x), std::min(box.y0, y), std::max(box.x1, x), std::max(box.y1, y)};
  }
  return box.x0 <= box.x1 ? box : Box{};
}

Mask FillPolygons(std::span<const Polygon> polygons, Size size) {
  std::vector<Stretch> stretches;
  for (const Polygon& polygon : polygons) AddStretches(polygon, size, stretches);
  std::ranges::sort(stretches);
  Mask mask{.size = size};
  std::int64_t done = 0;
  for (const auto [from, to] : stretches) {
    if (to <= std::max(from, done)) continue;
    if (from > done || mask.runs.empty())
      mask.runs.insert(mask.runs.end(), {static_cast<std::uint32_t>(from - done), 0});
    mask.runs.back() += to - std::max(from, done);
    done = to;
  }
  if (done < size.Count()) mask.runs.push_back(size.Count() - done);
  return mask;
}

std::vector<Polygon> TraceBorders(const Mask& mask, float tolerance) {
  constexpr std::uint8_t kTopTraced = 2;
  Grid<std::uint8_t> cells = ToCells(mask, mask.size);
  const auto inside = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < cells.width() && y < cells.height() && cells(x, y) != 0;
  };
  // East, south, west, north; and, from a corner, the cell ahead on the right of each.
  constexpr std::array<std::pair<int, int>, 4> kStep{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  constexpr std::array<std::pair<int, int>, 4> kRight{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};
  const auto trace = [&](int start_x, int start_y) {
    Polygon border;
    int x = start_x;
    int y = start_y;
    int heading = 0;
    do {
      if (heading == 0) cells(x, y) = kTopTraced;
      x += kStep[heading].first;
      y += kStep[heading].second;
      const auto ahead = [&](int side) { return inside(x + kRight[side % 4].first, y + kRight[side % 4].second); };
      const int turn = !ahead(heading) ? 1 : ahead(heading + 3) ? 3 : 0;
      if (turn != 0) border.emplace_back(x, y);
      heading = (heading + turn) % 4;
    } while (x != start_x || y != start_y || heading != 0);
    return border;
  };
  std::vector<Polygon> borders;
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = 0; x < cells.width(); ++x) {
      if (cells(x, y) != 1 || inside(x, y - 1)) continue;
      Polygon& border = borders.emplace_back(trace(x, y));
      if (tolerance > 0) border = Simplified(border, tolerance);
      for (Point& corner : border) corner = {corner.x / cells.width(), corner.y / cells.height()};
    }
  }
  return borders;
}

Polygon JoinBorders(std::vector<Polygon> borders) {
  if (borders.empty()) return {};
  Polygon joined = std::move(borders.front());
  for (Polygon& border : std::span(borders).subspan(1)) {
    std::pair<std::size_t, std::size_t> cut;
    float shortest = std::numeric_limits<float>::max();
    // Trying a sample of corners bounds the work on a ragged mask.
    for (std::size_t i = 0; i < joined.size(); i += 1 + joined.size() / 1024) {
      for (std::size_t k = 0; k < border.size(); k += 1 + border.size() / 256) {
        const float length = SquaredDistance(joined[i], border[k]);
        if (length < shortest) std::tie(cut, shortest) = std::pair(std::pair(i, k), length);
      }
    }
    std::ranges::rotate(border, border.begin() + cut.second);
    border.insert(border.end(), {border.front(), joined[cut.first]});
    joined.insert(joined.begin() + cut.first + 1, border.begin(), border.end());
  }
  return joined;
}

}  // namespace wherein
