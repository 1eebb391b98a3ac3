#include "wherein/networks/siglip.h"

#include <algorithm>

#include "wherein/networks/text_encoder.h"

namespace wherein {
namespace {

using graph::Value;

constexpr int kPatch = 16;
constexpr int kHeads = 12;
constexpr int kEarlyBlocks = 3;  // Before merging. With fewer, patches do not yet know enough to be averaged.
constexpr float kEpsilon = 1e-6F;
constexpr PixelScale kScale{{0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}};

// The head keeps its query, key and value projections in one tensor.
Affine HeadProjection(const Safetensors& weights, int third) {
  constexpr std::size_t kCount = std::size_t{kMeaningWidth} * kMeaningWidth;
  Affine layer{Matrix(kMeaningWidth, kMeaningWidth), std::vector<float>(kMeaningWidth)};
  const auto weight = weights.Values("vision_model.head.attention.in_proj_weight");
  const auto bias = weights.Values("vision_model.head.attention.in_proj_bias");
  std::ranges::copy(weight.subspan(third * kCount, kCount), layer.weight.values().begin());
  std::ranges::copy(bias.subspan(third * kMeaningWidth, kMeaningWidth), layer.bias.begin());
  return layer;
}

// The head's query never changes, so it is folded into the keys: one row a head, which scores a patch.
Matrix HeadScorers(const Safetensors& weights) {
  const Affine query = Layers::AsQuery(HeadProjection(weights, 0), kHeads);
  const Affine key = HeadProjection(weights, 1);
  const std::span<const float> probe = weights.Values("vision_model.head.probe");
  Matrix scorers(kHeads, kMeaningWidth);
  for (int row = 0; row < kMeaningWidth; ++row) {
    AddScaled(scorers.Row(row / (kMeaningWidth / kHeads)), Dot(query.weight.Row(row), probe) + query.bias[row],
              key.weight.Row(row));
  }
  return scorers;
}

graph::Graph BuildEarly(Layers& layers) {
  const Value patches = graph::FloatInput({1, Siglip::kGrid.Count(), 3 * kPatch * kPatch});
  Value x = Layers::FloatLinear(patches, layers.Read("vision_model.embeddings.patch_embedding"));
  x = graph::Add(x, Layers::Tokens(layers.weights().Rows("vision_model.embeddings.position_embedding.weight")));
  return {{patches}, {layers.Transformer(x, SiglipLayout("vision_model"), 0, kEarlyBlocks)}};
}

graph::Graph BuildLate(Layers& layers) {
  const Value tokens = graph::FloatInput({1, graph::kAny, kMeaningWidth});
  Value x = layers.Transformer(tokens, SiglipLayout("vision_model"), kEarlyBlocks, kSiglipBlocks);
  x = layers.Norm(x, "vision_model.post_layernorm", kEpsilon);
  const Value values = layers.Linear(x, "vision_model.head.attention.value", HeadProjection(layers.weights(), 2));
  const Value scores = graph::RowDots(Layers::Tokens(HeadScorers(layers.weights())), x);
  return {{tokens}, {values, graph::Softmax(scores)}};
}

graph::Graph BuildHead(Layers& layers) {
  const Value pooled = graph::FloatInput({1, graph::kAny, kMeaningWidth});
  const std::string out = "vision_model.head.attention.out_proj";
  const Value x = layers.Linear(pooled, out, layers.Read(out));
  const Value normed = layers.Norm(x, "vision_model.head.layernorm", kEpsilon);
  return {{pooled}, {graph::Add(x, layers.Mlp(normed, "vision_model.head.mlp", graph::TanhGelu))}};
}

}  // namespace

TransformerLayout SiglipLayout(const std::string& tower) {
  return {.prefix = tower + ".encoder.layers.",
          .heads = kHeads,
          .epsilon = kEpsilon,
          .activation = graph::TanhGelu,
          .attention_norm = "layer_norm1",
          .query = "self_attn.q_proj",
          .key = "self_attn.k_proj",
          .value = "self_attn.v_proj",
          .attention_out = "self_attn.out_proj",
          .mlp_norm = "layer_norm2"};
}

Siglip::Siglip(const NetworkOptions& options, const Monitor& monitor)
    : early_("siglip-early", WeightsFile::kSiglip, BuildEarly, options, monitor),
      late_("siglip-late", WeightsFile::kSiglip, BuildLate, options, monitor),
      head_("siglip-head", WeightsFile::kSiglip, BuildHead, options, monitor) {}

Siglip::Output Siglip::Run(const Image& image, const Merger& merger) const {
  const MergedTokens merged(early_.Run({ToPatches(image, kPatch, kScale)}).front(), 0, merger);
  const std::vector<Matrix> outputs = late_.Run({merged.means()});
  const Matrix by_head = Multiply(outputs[1], outputs[0]);
  std::vector<float> whole(kMeaningWidth);
  for (int c = 0; c < kMeaningWidth; ++c) whole[c] = by_head(c / (kMeaningWidth / kHeads), c);
  return {merged.Spread(outputs[0]), std::move(whole)};
}

Matrix Siglip::Describe(const Matrix& pooled) const { return std::move(head_.Run({pooled}).front()); }

}  // namespace wherein
