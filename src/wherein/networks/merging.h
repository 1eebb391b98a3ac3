#pragma once

#include <functional>
#include <vector>

#include "wherein/base/matrix.h"

// The later blocks of a transformer can take one token for several patches that are alike (Bolya et al. 2023).
// Unlike there, attention does not weigh a token by its patches: that lost 1 to 2 points of mIoU.
namespace wherein {

// Is given one row a patch, and numbers each patch's group: from zero, with none left out. An empty one merges nothing.
using Merger = std::function<std::vector<int>(const Matrix& patches)>;

class MergedTokens {
 public:
  // The `leading` tokens are no patches, and stay alone.
  MergedTokens(const Matrix& tokens, int leading, const Merger& merger);

  // One row a group, as long as its tokens are on average.
  const Matrix& means() const { return means_; }

  // From one row a group to one row a patch.
  Matrix Spread(const Matrix& rows) const;

 private:
  std::vector<int> groups_;  // Of the patches, as rows of means_.
  Matrix means_;
};

}  // namespace wherein
