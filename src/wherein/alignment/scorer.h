#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/scene/logistic.h"

namespace wherein {

// From a row of inputs to a logit, through one hidden layer. Its first unit is linear and the others are rectified.
struct Scorer {
  Matrix hidden;  // Inputs by units.
  std::vector<float> output;

  Matrix Activations(const Matrix& inputs) const;
  // All zero until the scorer has been trained.
  std::vector<float> Logits(const Matrix& inputs) const;
};

inline float LogOdds(float probability) {
  const float bounded = std::clamp(probability, 0.001F, 0.999F);
  return std::log(bounded / (1 - bounded));
}

}  // namespace wherein
