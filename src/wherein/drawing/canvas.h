#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "wherein/base/grid.h"
#include "wherein/photo/polygon.h"

namespace wherein {

struct TextStyle {
  float height = 14;  // Of the font, in pixels.
  bool bold = false;
  float widest = 1e5;  // Longer text loses its middle.
};

// Antialiased drawing, in pixels.
class Canvas {
 public:
  Canvas(Size size, Rgb ground);
  ~Canvas();

  void DrawImage(const Image& image, Point corner);
  void FillRoundedBox(const Box& box, float radius, Rgb colour, float opacity = 1);

  // The polygons are fractions of `frame`, and nothing is drawn outside it. A line lies inside its shape, so that
  // neighbours each keep their own.
  void FillShape(std::span<const Polygon> polygons, const Box& frame, Rgb colour, float opacity);
  void LineShape(std::span<const Polygon> polygons, const Box& frame, Rgb colour, float width, bool dashed);

  // Its width and height.
  Point Measure(std::string_view text, const TextStyle& style);
  void DrawText(std::string_view text, Point corner, const TextStyle& style, Rgb colour);

  Image ToImage() const;

 private:
  struct Tools;
  std::unique_ptr<Tools> tools_;
};

}  // namespace wherein
