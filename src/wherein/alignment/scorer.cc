#include "wherein/alignment/scorer.h"

namespace wherein {

Matrix Scorer::Activations(const Matrix& inputs) const {
  constexpr int kBlock = 16;  // A fixed length lets the compiler use vectors.
  Matrix units = Multiply(inputs, hidden);
  for (int row = 0; row < units.rows(); ++row) {
    float* values = units.Row(row).data();
    const float linear = values[0];
    for (int start = 0; start + kBlock <= units.columns(); start += kBlock) {
      for (int i = 0; i < kBlock; ++i) values[start + i] = values[start + i] > 0 ? values[start + i] : 0;
    }
    values[0] = linear;
  }
  return units;
}

std::vector<float> Scorer::Logits(const Matrix& inputs) const {
  if (hidden.empty()) return std::vector<float>(inputs.rows());
  Matrix weights;
  weights.AppendRow(output);
  return {std::from_range, RowDots(weights, Activations(inputs)).values()};
}

}  // namespace wherein
