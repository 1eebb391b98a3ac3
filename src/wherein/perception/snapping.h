#pragma once

#include <span>

#include "wherein/model/perception.h"
#include "wherein/perception/patches.h"

namespace wherein {

// A region's rough claim to pixels.
struct RegionClaim {
  std::span<const float> shares;  // Of each patch. With none, it claims the middle of its bounds, and surely gets it.
  Box bounds = kWholeFrame;       // It claims nothing outside.
};

// Refines each claim by the picture's colours and edges, and gives each pixel to the strongest. A pixel that none
// claims goes to the group of its patch.
Grid<RegionIndex> SnapToEdges(const Image& picture, Size grid, const Grouping& grouping,
                              std::span<const RegionClaim> claims);

}  // namespace wherein
