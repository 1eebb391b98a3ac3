#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/grid.h"
#include "wherein/base/mask.h"
#include "wherein/base/matrix.h"

namespace wherein {

// A region's place in Perception::regions. It means nothing once the photo is perceived again.
using RegionIndex = std::uint8_t;

// One of the main colours of a region.
struct Swatch {
  Rgb colour;
  std::uint8_t share = 0;  // Of the region, out of 255.

  bool operator==(const Swatch&) const = default;
};

struct Region {
  Extent extent;
  std::array<Swatch, 4> colours;  // Largest share first.
  // The place in Perception::detections of the confident detection whose mask this region is part of.
  std::optional<std::uint8_t> detection;

  bool operator==(const Region&) const = default;
};

struct Detection {
  std::uint8_t detector = 0;  // A place in DetectorNames().
  float score = 0;
  Box box;

  bool operator==(const Detection&) const = default;
};

// All that the networks saw in one picture. No keyword went into it.
struct Perception {
  // Every cell belongs to one region. A confident detection's mask is cut out as regions of its own, so that small
  // things and each of two touching cows can be labelled alone.
  Grid<RegionIndex> region_map;
  std::vector<Region> regions;
  // One unit-length row a region. `meaning` is in the space of text embeddings; `appearance` is DINOv2's.
  Matrix meaning;
  Matrix appearance;
  std::vector<Detection> detections;  // Best first.
  std::vector<float> embedding;       // Of the whole picture, in the space of text embeddings; unit length.
  Grid<std::uint8_t> busyness;        // Coarse: 0 where the picture is plain, 255 where it is full of detail.

  bool operator==(const Perception&) const = default;
};

}  // namespace wherein
