#pragma once

#include "wherein/networks/merging.h"
#include "wherein/networks/network.h"

namespace wherein {

// DINOv2, the small one (Oquab et al. 2024).
class Dinov2 {
 public:
  static constexpr int kPatch = 14;

  explicit Dinov2(const NetworkOptions& options = {}, const Monitor& monitor = {});

  // One row a patch. The picture's sides are multiples of kPatch.
  Matrix Run(const Image& image, const Merger& merger = {}) const;

 private:
  Matrix Positions(Size grid) const;

  Network early_;
  Network late_;
};

}  // namespace wherein
