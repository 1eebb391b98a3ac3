#pragma once

#include <span>
#include <vector>

#include "wherein/base/mask.h"

namespace wherein {

// Corners in order, as fractions of the photo. The last joins the first.
using Polygon = std::vector<Point>;

inline Polygon CornersOf(const Box& box) {
  return {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
}

Box BoundsOf(std::span<const Polygon> polygons);

// The cells whose centres lie in any of the polygons, each filled by the even-odd rule.
Mask FillPolygons(std::span<const Polygon> polygons, Size size);

// The borders of a mask's pieces, clockwise, and of its holes, anticlockwise. Corners are dropped while the border
// stays within `tolerance` cells of the true one; at zero the polygons hold exactly the mask.
std::vector<Polygon> TraceBorders(const Mask& mask, float tolerance);

// One polygon for all the borders, joined by cuts of no width, for formats that allow an object only one.
Polygon JoinBorders(std::vector<Polygon> borders);

}  // namespace wherein
