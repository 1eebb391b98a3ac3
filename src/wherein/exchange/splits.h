#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wherein/base/grid.h"
#include "wherein/base/ids.h"

namespace wherein {

struct Fingerprint {
  // Which side of 1,024 fixed planes the picture's embedding lies on. The share of bits in which two differ measures
  // the angle between the embeddings (Charikar 2002), in a twenty-fourth of their space.
  std::array<std::uint64_t, 16> meaning{};
  // Which cells of an 8 by 8 grid are lighter than most.
  std::uint64_t shading = 0;
};

// `picture` may be of any size.
Fingerprint FingerprintOf(std::span<const float> embedding, const Image& picture);

struct SplitItem {
  Hash identity;  // The same in any library, so that a seed gives the same split anywhere.
  std::optional<Fingerprint> fingerprint;
};

// For each item, the place in `shares` of its split. Near-duplicates, and their near-duplicates, go together.
std::vector<int> AssignSplits(std::span<const SplitItem> items, std::span<const double> shares, std::uint64_t seed);

}  // namespace wherein
