#pragma once

#include <array>
#include <memory>
#include <vector>

#include "wherein/alignment/overlap.h"
#include "wherein/alignment/parameters.h"
#include "wherein/alignment/sightings.h"

namespace wherein {

// How a photo's regions relate to each other.
struct RegionGraph {
  std::vector<Extent> extents;
  std::vector<float> areas;
  std::vector<int> detectors;  // For each region, the built-in detector whose mask it is part of, or -1.
  // Regions by regions. The rows of the last three sum to one and leave the region itself out.
  Matrix likeness;  // The cosine of their appearance.
  Matrix alike;
  Matrix adjacent;
  Matrix joined;  // Alike, and touching or within one detection's mask.

  int size() const { return static_cast<int>(extents.size()); }
};

// One of the everyday words that match a region best.
struct EverydayMatch {
  int word = 0;  // A place in EverydayWords().
  float logit = 0;
  float share = 0;
};

// What can be said of a photo before any keyword is read. It refers to the photo and its perception.
struct PhotoSight {
  PhotoSight(const Photo& photo, const Perception& perception, const Lexicon& lexicon, const Parameters& parameters);

  const Photo& photo;
  const Perception& perception;
  RegionOverlap overlap;
  std::shared_ptr<const RegionGraph> graph;
  std::vector<Sighting> sightings;
  Matrix backdrops;  // Parameters::backdrops by regions.
  // These have a row for each region and a last one for the whole picture.
  Matrix meaning;                                      // Scaled so that its product with a word's embedding is a logit.
  Matrix everyday;                                     // The logit of each of EverydayWords().
  std::vector<std::array<EverydayMatch, 10>> matches;  // Best first.
};

}  // namespace wherein
