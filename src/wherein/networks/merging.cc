#include "wherein/networks/merging.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wherein/base/error.h"

namespace wherein {
namespace {

float Length(std::span<const float> token) { return std::sqrt(Dot(token, token)); }

}  // namespace

MergedTokens::MergedTokens(const Matrix& tokens, int leading, const Merger& merger) {
  Matrix patches(tokens.rows() - leading, tokens.columns());
  std::ranges::copy(tokens.values().last(patches.values().size()), patches.values().begin());
  if (merger) {
    groups_ = merger(patches);
    Check(std::ssize(groups_) == patches.rows(), "a group for each patch");
  } else {
    groups_.resize(patches.rows());
    std::ranges::iota(groups_, 0);
  }
  for (int& group : groups_) group += leading;

  std::vector<float> sizes(std::ranges::max(groups_) + 1);
  std::fill_n(sizes.begin(), leading, 1);
  for (const int group : groups_) ++sizes[group];
  means_ = Matrix(static_cast<int>(sizes.size()), tokens.columns());
  std::vector<float> lengths(sizes.size());
  for (int token = 0; token < tokens.rows(); ++token) {
    const int group = token < leading ? token : groups_[token - leading];
    AddScaled(means_.Row(group), 1 / sizes[group], tokens.Row(token));
    lengths[group] += Length(tokens.Row(token)) / sizes[group];
  }
  // A mean of unlike tokens is shorter than they are, and what the later blocks add would drown it.
  for (int group = 0; group < means_.rows(); ++group) {
    const float stretch = lengths[group] / std::max(Length(means_.Row(group)), 1e-20F);
    for (float& value : means_.Row(group)) value *= stretch;
  }
}

Matrix MergedTokens::Spread(const Matrix& rows) const {
  Matrix patches(static_cast<int>(groups_.size()), rows.columns());
  for (int patch = 0; patch < patches.rows(); ++patch) {
    std::ranges::copy(rows.Row(groups_[patch]), patches.Row(patch).begin());
  }
  return patches;
}

}  // namespace wherein
