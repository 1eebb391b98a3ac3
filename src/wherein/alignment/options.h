#pragma once

#include <cstdint>

namespace wherein {

// How the detections over a region become one probability (Del Pero et al. 2011). Stored by number.
enum class Pooling : std::uint8_t {
  kMean,  // Eq. 6 and 8.
  kMax,   // Eq. 7 and 9.
};

// How detectors join the other evidence. Stored by number.
enum class Fusion : std::uint8_t {
  kLearned,  // As further inputs of the fitted model that weighs all evidence.
  kProduct,  // Eq. 10 and 11.
  kAverage,  // The mean of the baseline's and the detectors' distributions.
  kNone,     // The baseline alone.
};

// The variants of the one pipeline. The defaults measure best.
struct AlignmentOptions {
  Fusion fusion = Fusion::kLearned;
  Pooling pooling = Pooling::kMean;
  bool collection = true;      // Similar regions of photos that share a word share their label.
  bool exclusion = true;       // Each visible keyword gets some region.
  bool context = true;         // Where in the frame, and beside what, a word usually lies.
  bool adjectives = true;      // "red car" prefers red regions.
  bool something_else = true;  // Keywords may be invisible or absent, and regions may be what no keyword names.
  bool guesses = true;         // What no keyword names is given an everyday word, or one that the collection taught.

  bool operator==(const AlignmentOptions&) const = default;
};

}  // namespace wherein
