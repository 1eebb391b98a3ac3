#pragma once

#include <algorithm>
#include <cstdint>

namespace wherein {

// Pixels or cells. Empty when unknown.
struct Size {
  int width = 0;
  int height = 0;

  bool empty() const { return width <= 0 || height <= 0; }
  std::int64_t Count() const { return std::int64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

// Fractions of the upright photo, from its top left corner.
struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
};

// Fractions of the upright photo, unless a name says pixels.
struct Box {
  float x0 = 0;
  float y0 = 0;
  float x1 = 0;
  float y1 = 0;

  float Width() const { return std::max(x1 - x0, 0.0F); }
  float Height() const { return std::max(y1 - y0, 0.0F); }
  float Area() const { return Width() * Height(); }
  Point Centre() const { return {(x0 + x1) / 2, (y0 + y1) / 2}; }
  bool empty() const { return !(x1 > x0 && y1 > y0); }
  bool Contains(Point point) const { return point.x >= x0 && point.x < x1 && point.y >= y0 && point.y < y1; }
  bool operator==(const Box&) const = default;
};

inline constexpr Box kWholeFrame{0, 0, 1, 1};

inline Box Intersection(const Box& a, const Box& b) {
  return {std::max(a.x0, b.x0), std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)};
}

// The smallest box around both. An empty box adds nothing.
inline Box Union(const Box& a, const Box& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  return {std::min(a.x0, b.x0), std::min(a.y0, b.y0), std::max(a.x1, b.x1), std::max(a.y1, b.y1)};
}

inline float IntersectionOverUnion(const Box& a, const Box& b) {
  const float shared = Intersection(a, b).Area();
  return shared > 0 ? shared / (a.Area() + b.Area() - shared) : 0;
}

inline Box ToPixels(const Box& box, Size frame) {
  return {box.x0 * frame.width, box.y0 * frame.height, box.x1 * frame.width, box.y1 * frame.height};
}

inline Box ToFractions(const Box& pixels, Size frame) {
  return {pixels.x0 / frame.width, pixels.y0 / frame.height, pixels.x1 / frame.width, pixels.y1 / frame.height};
}

// The size with the same shape whose longer side is at most `longest`.
inline Size FitWithin(Size size, int longest) {
  const std::int64_t side = std::max(size.width, size.height);
  if (side <= longest) return size;
  const auto scaled = [&](std::int64_t length) {
    return std::max(1, static_cast<int>((length * longest + side / 2) / side));
  };
  return {scaled(size.width), scaled(size.height)};
}

}  // namespace wherein
