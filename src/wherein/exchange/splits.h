#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wherein/base/ids.h"

namespace wherein {

// Which side of 1,024 fixed planes a picture's embedding lies on. The share of bits in which two differ measures the
// angle between the embeddings (Charikar 2002), in a small part of their space.
using Fingerprint = std::array<std::uint64_t, 16>;

Fingerprint FingerprintOf(std::span<const float> embedding);

struct SplitItem {
  Hash identity;  // The same in any library, so that a seed gives the same split anywhere.
  std::optional<Fingerprint> fingerprint;
};

// For each item, the place in `shares` of its split. Near-duplicates, and their near-duplicates, go together.
std::vector<int> AssignSplits(std::span<const SplitItem> items, std::span<const double> shares, std::uint64_t seed);

}  // namespace wherein
