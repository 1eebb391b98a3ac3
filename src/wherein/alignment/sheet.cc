#include "wherein/alignment/sheet.h"

#include <algorithm>
#include <limits>

namespace wherein {

void InputSheet::Fill(int claim, Input input, float value) {
  for (int region = 0; region < regions_; ++region) (*this)(claim, region, input) = value;
}

void InputSheet::Fill(Input input, const Matrix& values, float scale) {
  for (int row = 0; row < rows_.rows(); ++row) rows_(row, input) = scale * values.values()[row];
}

InputSheet InputSheet::Widened() const {
  InputSheet wide;
  wide.regions_ = regions_;
  wide.rows_ = Matrix(rows_.rows(), kInputCount);
  for (int row = 0; row < rows_.rows(); ++row) std::ranges::copy(rows_.Row(row), wide.rows_.Row(row).begin());
  return wide;
}

std::vector<float> InputSheet::Pool(int claim, std::span<const float> weights) const {
  const float total = std::ranges::fold_left(weights, 0.0F, std::plus());
  std::vector<float> mean(rows_.columns());
  for (int region = 0; region < regions_; ++region) {
    if (weights[region] > 0) AddScaled(mean, weights[region] / total, rows_.Row(claim * regions_ + region));
  }
  return mean;
}

Matrix MarginsOverOthers(const Matrix& values, float limit, std::span<const float> handicaps) {
  Matrix margins(values.rows(), values.columns());
  for (int region = 0; region < values.columns(); ++region) {
    float best = std::numeric_limits<float>::lowest();
    float second = best;
    int leader = 0;
    for (int claim = 0; claim < values.rows(); ++claim) {
      const float value = values(claim, region) - (handicaps.empty() ? 0 : handicaps[claim]);
      if (value > best) leader = claim;
      second = std::max(second, std::min(best, value));
      best = std::max(best, value);
    }
    for (int claim = 0; claim < values.rows(); ++claim) {
      margins(claim, region) = std::clamp(values(claim, region) - (claim == leader ? second : best), -limit, limit);
    }
  }
  return margins;
}

}  // namespace wherein
