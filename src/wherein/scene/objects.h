#pragma once

#include <span>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/model/perception.h"
#include "wherein/model/scene.h"

namespace wherein {

// Where a detector saw one thing.
struct Instance {
  Box box;
  // For each of the photo's regions, the share of it in the box, and one if it is within the thing's outline.
  std::span<const float> cover;
  std::span<const float> member;
};

// Divides the regions that share a word into objects, largest first, with their regions and extents set: one for each
// instance, even where two touch, and one for each stretch that remains. `borders` is regions by regions, and not zero
// where two touch.
std::vector<Object> SplitIntoObjects(std::span<const RegionIndex> chosen, std::span<const Region> regions,
                                     const Matrix& borders, std::span<const Instance> instances);

}  // namespace wherein
