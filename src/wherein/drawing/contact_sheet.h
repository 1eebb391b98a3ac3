#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/drawing/overlay.h"

namespace wherein {

struct Tile {
  Image pixels;  // Empty for a photo that has none.
  Size size;     // Of the photo, for its shape.
  std::vector<Marking> markings;
  std::string caption;
  std::string remark;  // Set to the right of the caption.
};

Image DrawContactSheet(std::span<const Tile> tiles, std::string_view title);

}  // namespace wherein
