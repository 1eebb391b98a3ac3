#pragma once

#include <vector>

#include "wherein/model/perception.h"
#include "wherein/perception/segmentation.h"

namespace wherein {

// Each region's extent, colours and detection. `picture` has the size of the map.
std::vector<Region> DescribeRegions(const Image& picture, const Segmentation& segmentation);

// Regions by cells of `grid`: weights that sum to one, and favour the cells that a region has to itself.
Matrix PoolingWeights(const Segmentation& segmentation, Size grid);

Grid<std::uint8_t> MeasureBusyness(const Image& picture);

}  // namespace wherein
