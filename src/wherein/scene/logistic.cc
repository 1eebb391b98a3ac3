#include "wherein/scene/logistic.h"

#include <vector>

namespace wherein {
namespace {

// The largest eigenvalue of XᵀX, by power iteration.
float LargestVariance(const Matrix& inputs) {
  Matrix direction(1, inputs.columns(), 1);
  float length = 0;
  for (int round = 0; round < 20; ++round) {
    NormalizeRows(direction);
    direction = Multiply(RowDots(direction, inputs), inputs);
    length = std::sqrt(Dot(direction.values(), direction.values()));
  }
  return length;
}

}  // namespace

// Gradient descent with Nesterov's momentum, which fits every target in the same two products a step.
Matrix FitLogistic(const Matrix& inputs, const Matrix& targets, const Matrix& offsets, float penalty, int steps) {
  // The loss curves by at most a quarter of the variance. A little is added for what power iteration falls short by.
  const float rate = 1 / (0.27F * LargestVariance(inputs) + penalty);
  Matrix weights(targets.columns(), inputs.columns());
  Matrix ahead = weights;
  for (int step = 0; step < steps; ++step) {
    Matrix errors = RowDots(inputs, ahead);
    for (std::size_t at = 0; at < errors.values().size(); ++at) {
      errors.values()[at] = Sigmoid(errors.values()[at] + offsets.values()[at]) - targets.values()[at];
    }
    Matrix gradient(weights.rows(), weights.columns());
    AddOuterProducts(gradient, errors, inputs);
    const float momentum = step / (step + 3.0F);
    for (std::size_t at = 0; at < weights.values().size(); ++at) {
      const float next = ahead.values()[at] - rate * (gradient.values()[at] + penalty * ahead.values()[at]);
      ahead.values()[at] = next + momentum * (next - weights.values()[at]);
      weights.values()[at] = next;
    }
  }
  return weights;
}

}  // namespace wherein
