#pragma once

#include <cmath>

#include "wherein/base/matrix.h"

namespace wherein {

inline float Sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

// One logistic regression for each column of `targets`, on top of the logits in `offsets`, with a penalty on the
// squared weights. The matrices have a row an example, and the result a row of weights for each target.
Matrix FitLogistic(const Matrix& inputs, const Matrix& targets, const Matrix& offsets, float penalty, int steps);

}  // namespace wherein
