#include "wherein/alignment/fusion.h"

#include <algorithm>

namespace wherein {

Matrix FuseByProduct(const Matrix& baseline, std::span<const std::vector<float>> detected) {
  // Every word shares the product of all doubts, so only the odds of a word's own detector remain.
  Matrix fused = baseline;
  for (int word = 0; word < detected.size(); ++word) {
    for (int region = 0; region < detected[word].size(); ++region) {
      fused(word, region) *= detected[word][region] / (1 - detected[word][region]);
    }
  }
  NormalizeColumns(fused);
  return fused;
}

Matrix FuseByAverage(const Matrix& baseline, std::span<const std::vector<float>> detected) {
  // With no baseline, what the detectors leave is shared evenly by the words that have none.
  Matrix even = baseline;
  const auto has_detector = [&](int word) { return word < detected.size() && !detected[word].empty(); };
  for (int region = 0; region < even.columns(); ++region) {
    int others = 0;
    for (int word = 0; word < even.rows(); ++word) others += !has_detector(word) && baseline(word, region) > 0 ? 1 : 0;
    for (int word = 0; word < even.rows(); ++word) {
      if (baseline(word, region) > 0) even(word, region) = has_detector(word) ? 1 : 1.0F / others;
    }
  }
  Matrix fused = FuseByProduct(even, detected);
  AddScaled(fused.values(), 1, baseline.values());
  NormalizeColumns(fused);
  return fused;
}

void NormalizeColumns(Matrix& beliefs) {
  std::vector<float> totals(beliefs.columns());
  for (int word = 0; word < beliefs.rows(); ++word) AddScaled(totals, 1, beliefs.Row(word));
  for (int word = 0; word < beliefs.rows(); ++word) {
    for (int region = 0; region < beliefs.columns(); ++region)
      beliefs(word, region) /= std::max(totals[region], 1e-30F);
  }
}

}  // namespace wherein
