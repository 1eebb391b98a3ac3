#pragma once

#include <span>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/model/perception.h"
#include "wherein/model/scene.h"

namespace wherein {

// Whether less than `gap` parts the boxes, both across and down.
inline bool AreNear(const Box& a, const Box& b, float gap) {
  return !Intersection({a.x0 - gap, a.y0 - gap, a.x1 + gap, a.y1 + gap}, b).empty();
}

// Where a detector saw one thing.
struct Instance {
  Box box;
  // For each of the photo's regions, the share of it in the box, and one if it is within the thing's outline.
  std::span<const float> cover;
  std::span<const float> member;
};

// Divides the regions that share a word into objects, largest first, with their regions and extents set: one for each
// instance, even where two touch, and one for each stretch that remains. `borders` is regions by regions, and not zero
// where two touch. Stretches of `stuff` that nearly meet are one.
std::vector<Object> SplitIntoObjects(std::span<const RegionIndex> chosen, std::span<const Region> regions,
                                     const Matrix& borders, std::span<const Instance> instances, bool stuff);

}  // namespace wherein
