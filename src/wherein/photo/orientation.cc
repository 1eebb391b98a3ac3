#include "wherein/photo/orientation.h"

#include <array>

namespace wherein {
namespace {

constexpr std::array<Orientation, 8> kByExifCode{{{false, false, false},
                                                  {false, true, false},
                                                  {false, true, true},
                                                  {false, false, true},
                                                  {true, false, false},
                                                  {true, true, false},
                                                  {true, true, true},
                                                  {true, false, true}}};

}  // namespace

Orientation Orientation::FromExif(std::int64_t code) { return kByExifCode[code >= 1 && code <= 8 ? code - 1 : 0]; }

int Orientation::ToExif() const { return std::ranges::find(kByExifCode, *this) - kByExifCode.begin() + 1; }

Point Orientation::Apply(Point stored) const {
  if (transpose) std::swap(stored.x, stored.y);
  return {mirror_x ? 1 - stored.x : stored.x, mirror_y ? 1 - stored.y : stored.y};
}

Box Orientation::Apply(const Box& stored) const {
  const Point a = Apply(Point{stored.x0, stored.y0});
  const Point b = Apply(Point{stored.x1, stored.y1});
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
}

template <typename Cell>
Grid<Cell> Orientation::Apply(Grid<Cell> stored) const {
  if (*this == Orientation{}) return stored;
  Grid<Cell> upright(Apply(stored.size()));
  for (int y = 0; y < upright.height(); ++y) {
    const int down = mirror_y ? upright.height() - 1 - y : y;
    for (int x = 0; x < upright.width(); ++x) {
      const int across = mirror_x ? upright.width() - 1 - x : x;
      upright(x, y) = transpose ? stored(down, across) : stored(across, down);
    }
  }
  return upright;
}

template Image Orientation::Apply(Image) const;
template Grid<std::uint8_t> Orientation::Apply(Grid<std::uint8_t>) const;

}  // namespace wherein
