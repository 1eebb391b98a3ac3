#pragma once

#include <cstdint>
#include <string>

namespace wherein {

enum class PerceptionQuality : std::uint8_t {
  kFast,  // A smaller input for the detectors and fewer tokens, in 8-bit integers.
  kFull,  // The networks as published, in floating point.
};

enum class Segmenter : std::uint8_t { kWard, kNormalizedCuts };

struct PerceptionOptions {
  PerceptionQuality quality = PerceptionQuality::kFast;
  Segmenter segmenter = Segmenter::kWard;

  bool operator==(const PerceptionOptions&) const = default;
};

// Names what these options make of a picture, and changes whenever that does. Loads no network.
std::string PerceptionVersion(const PerceptionOptions& options);

}  // namespace wherein
