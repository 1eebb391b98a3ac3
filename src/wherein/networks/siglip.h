#pragma once

#include "wherein/networks/merging.h"
#include "wherein/networks/network.h"

namespace wherein {

inline constexpr int kSiglipBlocks = 12;

// Both of SigLIP 2's towers are this transformer. `tower` is "vision_model" or "text_model".
TransformerLayout SiglipLayout(const std::string& tower);

// SigLIP 2's image network (Tschannen et al. 2025).
class Siglip {
 public:
  static constexpr Size kGrid{14, 14};
  static constexpr Size kInput{224, 224};

  struct Output {
    // What the pooling head would take from each patch if it looked at no other. Averages of these are `Describe`d.
    Matrix patches;
    std::vector<float> whole;  // What the head does take from the whole picture.
  };

  explicit Siglip(const NetworkOptions& options = {}, const Monitor& monitor = {});

  Output Run(const Image& image, const Merger& merger = {}) const;

  // The rest of the head: one row in the space of text embeddings for each pooled row. Not of unit length.
  Matrix Describe(const Matrix& pooled) const;

 private:
  Network early_;
  Network late_;
  Network head_;
};

}  // namespace wherein
