#pragma once

#include <span>
#include <vector>

#include "wherein/alignment/inputs.h"
#include "wherein/base/matrix.h"

namespace wherein {

// The inputs of every claim on every region: a row for each pair, the first claim's rows first.
class InputSheet {
 public:
  InputSheet() = default;
  InputSheet(int claims, int regions, int inputs) : regions_(regions), rows_(claims * regions, inputs) {}

  float& operator()(int claim, int region, Input input) { return rows_(claim * regions_ + region, input); }
  float operator()(int claim, int region, Input input) const { return rows_(claim * regions_ + region, input); }
  const Matrix& rows() const { return rows_; }

  // On all of a claim's regions.
  void Fill(int claim, Input input, float value);
  // From a matrix of claims by regions, which may have more rows than there are claims.
  void Fill(Input input, const Matrix& values, float scale = 1);

  // With room for every input.
  InputSheet Widened() const;

  // The weighted mean of a claim's rows.
  std::vector<float> Pool(int claim, std::span<const float> weights) const;

 private:
  int regions_ = 0;
  Matrix rows_;
};

// For a matrix of claims by regions: by how much each value beats the best of the other claims on its region, within
// ±`limit`. Claims whose `handicaps` are high count for that much less as rivals.
Matrix MarginsOverOthers(const Matrix& values, float limit, std::span<const float> handicaps = {});

}  // namespace wherein
