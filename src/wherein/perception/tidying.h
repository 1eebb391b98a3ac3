#pragma once

#include <span>

#include "wherein/model/perception.h"

namespace wherein {

// Gives each pixel to the region that has most of the nine around it, which takes the teeth off borders in texture.
Grid<RegionIndex> SmoothBorders(const Grid<RegionIndex>& map);

// Gives each connected piece of fewer than `least` pixels to the piece that it touches most, as a speck far from its
// region would stretch an object's box. The largest piece of a region that has an owner always stays.
void AbsorbIslands(Grid<RegionIndex>& map, int least, std::span<const int> owners);

}  // namespace wherein
