#pragma once

#include <span>

#include "wherein/model/perception.h"

namespace wherein {

// A region's rough claim to pixels.
struct Claim {
  std::span<const float> shares;  // Of each patch. With none, it claims the middle of its bounds.
  Box bounds = kWholeFrame;       // It claims nothing outside.
  float strength = 1;
};

// Refines each claim by the picture's colours and edges, and gives each pixel to the strongest.
Grid<RegionIndex> SnapToEdges(const Image& picture, Size grid, std::span<const Claim> claims);

}  // namespace wherein
