#pragma once

#include <span>
#include <vector>

#include "wherein/model/perception.h"
#include "wherein/perception/options.h"
#include "wherein/perception/patches.h"

namespace wherein {

struct Segmentation {
  Grid<RegionIndex> map;    // No region is empty.
  std::vector<int> owners;  // For each region, the place of its detection, or kNoOwner.
};

// Groups the patches, with each confident detection's apart, and snaps the groups to the edges of `picture`, whose
// size the map has.
Segmentation Segment(const Image& picture, const Patches& patches, std::span<const Detection> detections,
                     Segmenter segmenter);

}  // namespace wherein
