#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wherein/alignment/scorer.h"

namespace wherein {

// Choices to learn from. On each region, a softmax over some claims and "something else", whose logit is zero, should
// pick what the weights say. One claim makes it a yes-or-no question.
struct Choices {
  Matrix inputs;   // A row for each claim and region, the first claim's rows first.
  Matrix weights;  // A row for each claim and a last one for "something else", by regions.
};

struct TrainingOptions {
  int units = 32;  // A multiple of 16.
  int epochs = 10;
  int batch = 8;  // Of Choices.
  float rate = 0.01F;
  float decay = 0.05F;
  unsigned seed = 1;
};

// Continues from `scorer` if its shape fits, by AdamW on the cross-entropy. Returns the last epoch's mean loss. The
// result depends on nothing but the arguments.
double Train(Scorer& scorer, std::span<const Choices> data, const TrainingOptions& options);

// One scorer whose logit is the mean of these scorers' logits. They have one shape.
Scorer Average(std::span<const Scorer> scorers);

}  // namespace wherein
