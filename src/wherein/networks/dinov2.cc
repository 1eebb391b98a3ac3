#include "wherein/networks/dinov2.h"

#include <algorithm>
#include <cmath>

namespace wherein {
namespace {

constexpr int kWidth = 384;
constexpr int kLearnedSide = 37;  // Of the grid that positions were learned on.

constexpr int kBlocks = 12;
constexpr int kEarlyBlocks = 6;  // Before merging. Each costs about 4 ms more than a later one, and groups better.

TransformerLayout Layout() {
  return {.prefix = "encoder.layer.",
          .heads = 6,
          .epsilon = 1e-6F,
          .activation = graph::Gelu,
          .attention_norm = "norm1",
          .query = "attention.attention.query",
          .key = "attention.attention.key",
          .value = "attention.attention.value",
          .attention_out = "attention.output.dense",
          .mlp_norm = "norm2",
          .attention_scale = "layer_scale1.lambda1",
          .mlp_scale = "layer_scale2.lambda1"};
}

graph::Graph BuildEarly(Layers& layers) {
  const graph::Value patches = graph::FloatInput({1, graph::kAny, 3 * Dinov2::kPatch * Dinov2::kPatch});
  const graph::Value positions = graph::FloatInput({1, graph::kAny, kWidth});
  const graph::Value x =
      graph::Add(Layers::FloatLinear(patches, layers.Read("embeddings.patch_embeddings.projection")), positions);
  return {{patches, positions}, {layers.Transformer(x, Layout(), 0, kEarlyBlocks)}};
}

graph::Graph BuildLate(Layers& layers) {
  const graph::Value tokens = graph::FloatInput({1, graph::kAny, kWidth});
  const graph::Value x = layers.Transformer(tokens, Layout(), kEarlyBlocks, kBlocks);
  return {{tokens}, {layers.Norm(x, "layernorm", Layout().epsilon)}};
}

struct CubicTap {
  int index;
  float weight;
};

// Keys' cubic convolution with a = -0.75, as the network was trained with.
std::array<CubicTap, 4> CubicTaps(int cell, int cells) {
  constexpr float kA = -0.75F;
  const float position = (cell + 0.5F) * kLearnedSide / cells - 0.5F;
  std::array<CubicTap, 4> taps{};
  for (int i = 0; i < 4; ++i) {
    const int index = static_cast<int>(std::floor(position)) - 1 + i;
    const float d = std::abs(position - index);
    taps[i] = {std::clamp(index, 0, kLearnedSide - 1),
               d <= 1 ? ((kA + 2) * d - (kA + 3)) * d * d + 1 : kA * (((d - 5) * d + 8) * d - 4)};
  }
  return taps;
}

}  // namespace

Dinov2::Dinov2(const NetworkOptions& options, const Monitor& monitor)
    : early_("dinov2-early", WeightsFile::kDinov2, BuildEarly, options, monitor),
      late_("dinov2-late", WeightsFile::kDinov2, BuildLate, options, monitor) {}

// The class token goes first. It enters as a blank patch, whose position undoes the projection's bias.
Matrix Dinov2::Positions(Size grid) const {
  const Safetensors& weights = early_.weights();
  const std::span<const float> learned = weights.Values("embeddings.position_embeddings");
  Matrix positions(1 + grid.width * grid.height, kWidth);
  AddScaled(positions.Row(0), 1, learned.first(kWidth));
  AddScaled(positions.Row(0), 1, weights.Values("embeddings.cls_token"));
  AddScaled(positions.Row(0), -1, weights.Values("embeddings.patch_embeddings.projection.bias"));
  for (int cell = 0; cell < grid.Count(); ++cell) {
    const std::array columns = CubicTaps(cell % grid.width, grid.width);
    for (const CubicTap& row : CubicTaps(cell / grid.width, grid.height)) {
      for (const CubicTap& column : columns) {
        AddScaled(positions.Row(1 + cell), row.weight * column.weight,
                  learned.subspan((1 + row.index * kLearnedSide + column.index) * kWidth, kWidth));
      }
    }
  }
  return positions;
}

Matrix Dinov2::Run(const Image& image, const Merger& merger) const {
  const Size grid{image.width() / kPatch, image.height() / kPatch};
  const MergedTokens merged(early_.Run({ToPatches(image, kPatch, kImageNetScale, 1), Positions(grid)}).front(), 1,
                            merger);
  return merged.Spread(late_.Run({merged.means()}).front());
}

}  // namespace wherein
