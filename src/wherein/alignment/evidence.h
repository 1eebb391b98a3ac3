#pragma once

#include <memory>
#include <vector>

#include "wherein/alignment/entered.h"
#include "wherein/alignment/model.h"
#include "wherein/alignment/sheet.h"

namespace wherein {

// What one photo, alone, says for and against each of some claims on each region.
struct PhotoEvidence {
  std::vector<WordClaim> claims;
  std::shared_ptr<const RegionGraph> graph;
  InputSheet inputs;  // The first kFixedInputCount.
  // For each claim, p(word | region, detector), or nothing if it has no detector.
  std::vector<std::vector<float>> detected;
  Matrix colour;  // Claims by regions: what a region loses, as a logit, by not having the colour that the word names.
  Entered entered;

  int claim_count() const { return static_cast<int>(claims.size()); }
};

PhotoEvidence GatherEvidence(const PhotoSight& sight, std::vector<WordClaim> claims, const Model& model);

}  // namespace wherein
