#pragma once

#include <cstdint>
#include <string>

namespace wherein {

enum class Quality : std::uint8_t {
  kFast,  // Smaller inputs and fewer tokens, in 8-bit integers.
  kFull,  // The networks as published, in floating point.
};

enum class Segmenter : std::uint8_t { kWard, kNormalizedCuts };

struct PerceptionOptions {
  Quality quality = Quality::kFast;
  Segmenter segmenter = Segmenter::kWard;

  bool operator==(const PerceptionOptions&) const = default;
};

// Names what these options make of a picture, and changes whenever that does. Loads no network.
std::string PerceptionVersion(const PerceptionOptions& options);

}  // namespace wherein
