#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/alignment/calibration.h"
#include "wherein/alignment/glossary.h"
#include "wherein/alignment/options.h"
#include "wherein/alignment/overlap.h"
#include "wherein/model/photo.h"

namespace wherein {

// One detection, built in or the user's own, laid over the regions.
struct Sighting {
  std::string detector;
  std::optional<std::uint8_t> built_in;  // A place in DetectorNames().
  const Label* own = nullptr;
  Box box;
  float area = 0;
  bool shaped = false;    // It has an outline, not only a box.
  bool fragment = false;  // It is one region of a score map, so not a whole object.
  float score = 0;        // As the detector gave it.
  float strength = 0;     // The score on the built-in detectors' scale.
  float probability = 0;  // That a pixel under it shows its word.
  // For each region, the share of it under the detection, and whether it is part of the thing detected.
  std::vector<float> cover;
  std::vector<float> member;
};

// A score map counts as one detection for each region, as the paper counts superpixels.
std::vector<Sighting> SightingsOf(const Photo& photo, const Perception& perception, const RegionOverlap& overlap,
                                  const Lexicon& lexicon, const Calibration& calibration);

// What the detectors that a word wakes have to say (Del Pero et al. 2011, section 4).
struct Wakened {
  std::vector<const Sighting*> sightings;
  // Unset if the word has no detector, or if only some of its senses or kinds have one and that is silent.
  std::optional<float> undetected;
  float strongest = 0;
};

Wakened Wake(const Term& term, std::span<const Sighting> sightings, const Calibration& calibration);

// p(word | region, detector) for each region: Eq. 6 and 8 by the mean, Eq. 7 and 9 by the max.
std::vector<float> PoolDetections(const Wakened& wakened, int regions, Pooling pooling);

}  // namespace wherein
