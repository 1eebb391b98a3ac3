#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wherein/alignment/claims.h"
#include "wherein/alignment/sight.h"

namespace wherein {

// What people's labels say about a photo's claims and regions. It outranks all evidence.
struct Entered {
  // Claims by regions: one where a label puts the word, minus one where it was rejected, else zero.
  Matrix verdicts;
  // For each region, the label that it belongs to, as a place in Photo::labels.
  std::vector<std::optional<std::uint32_t>> labels;
  // For each claim, whether its labels are all that there is of it: it is no keyword, or a data set has outlined it.
  std::vector<bool> complete;
  std::vector<bool> imported;

  // Whether evidence may give this region to this claim.
  bool Open(int claim, int region) const { return !complete[claim] && !labels[region] && verdicts(claim, region) >= 0; }
};

Entered EnteredOf(const PhotoSight& sight, std::span<const WordClaim> claims, const Glossary& glossary);

}  // namespace wherein
