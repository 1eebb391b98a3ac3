#pragma once

#include <vector>

#include "wherein/alignment/evidence.h"
#include "wherein/alignment/recall.h"

namespace wherein {

struct Weighing {
  InputSheet inputs;
  Matrix presence_inputs;       // A row for each claim.
  std::vector<float> presence;  // For each claim, the probability that it can be seen in the photo.
  // p(word | region, all evidence): a row for each claim and a last one for "something else". Columns sum to one.
  Matrix beliefs;
};

// With `trust_jargon`, a word that nothing knows is placed as if it were surely there, whatever its presence.
Weighing Weigh(const PhotoEvidence& evidence, const Recall& recall, const Scorers& scorers,
               const AlignmentOptions& options, bool trust_jargon = false);

}  // namespace wherein
