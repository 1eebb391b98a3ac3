#pragma once

#include "wherein/networks/network.h"

namespace wherein {

// DETR with a ResNet-50 (Carion et al. 2020).
class Detr {
 public:
  static constexpr int kStride = 32;

  // One row a query.
  struct Output {
    Matrix probabilities;  // Of COCO's 80 categories, in its order.
    Matrix boxes;          // Centre x, centre y, width and height, as fractions.
  };

  explicit Detr(const NetworkOptions& options = {}, const Monitor& monitor = {});

  // The picture's sides are multiples of kStride.
  Output Run(const Image& image) const;

 private:
  Network network_;
};

}  // namespace wherein
