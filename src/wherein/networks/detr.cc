#include "wherein/networks/detr.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wherein {
namespace {

using graph::kAny;
using graph::Value;

constexpr int kWidth = 256;
constexpr int kHeads = 8;
constexpr int kBlocks = 6;
constexpr float kEpsilon = 1e-5F;
constexpr int kStemSide = 7;
constexpr int kStemPadding = 3;
constexpr std::string_view kBackbone = "model.backbone.conv_encoder.model.";
// The classifier has a column for each of COCO's category numbers, 0 to 90, and one for "nothing".
constexpr std::array kUnusedColumns{0, 12, 26, 29, 30, 45, 66, 68, 69, 71, 83, 91};

// A convolution with the batch normalisation after it folded in.
Affine ReadKernels(const Safetensors& weights, const std::string& convolution, const std::string& norm) {
  const auto values = [&](const char* part) { return weights.Vector(Format("{}{}.{}", kBackbone, norm, part)); };
  std::vector<float> factors = values("weight");
  const std::vector<float> variances = values("running_var");
  for (std::size_t i = 0; i < factors.size(); ++i) factors[i] /= std::sqrt(variances[i] + kEpsilon);
  Affine kernels{weights.Rows(Format("{}{}.weight", kBackbone, convolution)), std::vector<float>(factors.size())};
  AddScaled(kernels.bias, -1, values("running_mean"));
  kernels = Scaled(std::move(kernels), factors);
  AddScaled(kernels.bias, 1, values("bias"));
  return kernels;
}

// Takes the bytes of a picture that is already padded, so the scaling of pixels is folded in too.
Value Stem(Layers& layers, const Value& pixels) {
  Affine kernels = ReadKernels(layers.weights(), "conv1", "bn1");
  for (int row = 0; row < kernels.weight.rows(); ++row) {
    for (int column = 0; column < kernels.weight.columns(); ++column) {
      const int channel = column / (kStemSide * kStemSide);
      float& weight = kernels.weight(row, column);
      weight /= kImageNetScale.deviation[channel];
      kernels.bias[row] -= weight * kImageNetScale.mean[channel];
      weight /= 255;
    }
  }
  Value x = layers.RoundPicture(graph::ToFloat(graph::Transpose(pixels, {0, 3, 1, 2})), "backbone.pixels");
  x = graph::Relu(layers.Convolve(x, {std::move(kernels), kStemSide, 2, 0}));
  return graph::MaxPool(layers.RoundPicture(x, "backbone.stem"), 3, 2, 1);
}

Value Bottleneck(Layers& layers, const Value& x, const std::string& block, int stride, bool first) {
  const auto convolve = [&](const Value& input, const char* convolution, const char* norm, int side, int step) {
    return layers.Convolve(input,
                           {ReadKernels(layers.weights(), block + convolution, block + norm), side, step, side / 2});
  };
  const auto round = [&](const Value& value, const char* site) {
    return layers.RoundPicture(value, Format("backbone.{}{}", block, site));
  };
  const Value shortcut = first ? round(convolve(x, "downsample.0", "downsample.1", 1, stride), "shortcut") : x;
  Value y = round(graph::Relu(convolve(x, "conv1", "bn1", 1, 1)), "1");
  y = round(graph::Relu(convolve(y, "conv2", "bn2", 3, stride)), "2");
  return round(graph::Relu(graph::Add(convolve(y, "conv3", "bn3", 1, 1), shortcut)), "3");
}

Value Backbone(Layers& layers, const Value& pixels) {
  constexpr std::array kStageBlocks{3, 4, 6, 3};
  Value x = Stem(layers, pixels);
  for (int stage = 0; stage < std::ssize(kStageBlocks); ++stage) {
    for (int block = 0; block < kStageBlocks[stage]; ++block) {
      x = Bottleneck(layers, x, Format("layer{}.{}.", stage + 1, block), stage > 0 && block == 0 ? 2 : 1, block == 0);
    }
  }
  x = layers.Convolve(x, {layers.Read("model.input_projection")});
  return graph::Reshape(graph::Transpose(x, {0, 2, 3, 1}), {1, kAny, kWidth});
}

// Positions are added to queries and keys, never to values.
struct Sequence {
  Value tokens;
  Value positions;
};

Value AttendAndNorm(Layers& layers, const std::string& name, const Sequence& asking, const Sequence& asked) {
  const auto project = [&](const Value& x, const char* part) {
    return layers.Linear(x, name + part, layers.Read(name + part));
  };
  const Value queries = layers.Linear(graph::Add(asking.tokens, asking.positions), name + ".q_proj",
                                      Layers::AsQuery(layers.Read(name + ".q_proj"), kHeads));
  const Value mixed = Layers::Attend(queries, project(graph::Add(asked.tokens, asked.positions), ".k_proj"),
                                     project(asked.tokens, ".v_proj"), kHeads, kWidth);
  return layers.Norm(graph::Add(asking.tokens, project(mixed, ".out_proj")), name + "_layer_norm", kEpsilon);
}

Value MlpAndNorm(Layers& layers, const std::string& block, const Value& x) {
  return layers.Norm(graph::Add(x, layers.Mlp(x, block, graph::Relu)), block + ".final_layer_norm", kEpsilon);
}

graph::Graph Build(Layers& layers) {
  const Value pixels = graph::ByteInput({1, kAny, kAny, 3});
  Sequence picture{Backbone(layers, pixels), graph::FloatInput({1, kAny, kWidth})};
  for (int number = 0; number < kBlocks; ++number) {
    const std::string block = Format("model.encoder.layers.{}", number);
    picture.tokens = MlpAndNorm(layers, block, AttendAndNorm(layers, block + ".self_attn", picture, picture));
  }
  const Matrix queries = layers.weights().Rows("model.query_position_embeddings.weight");
  Sequence objects{Layers::Tokens(Matrix(queries.rows(), kWidth)), Layers::Tokens(queries)};
  for (int number = 0; number < kBlocks; ++number) {
    const std::string block = Format("model.decoder.layers.{}", number);
    objects.tokens = AttendAndNorm(layers, block + ".self_attn", objects, objects);
    objects.tokens = MlpAndNorm(layers, block, AttendAndNorm(layers, block + ".encoder_attn", objects, picture));
  }
  const Value x = layers.Norm(objects.tokens, "model.decoder.layernorm", kEpsilon);
  Value box = graph::Relu(Layers::FloatLinear(x, layers.Read("bbox_predictor.layers.0")));
  box = graph::Relu(Layers::FloatLinear(box, layers.Read("bbox_predictor.layers.1")));
  box = graph::Sigmoid(Layers::FloatLinear(box, layers.Read("bbox_predictor.layers.2")));
  return {{pixels, picture.positions}, {Layers::FloatLinear(x, layers.Read("class_labels_classifier")), box}};
}

// Sines and cosines of a cell's place along one side.
Matrix Waves(int cells) {
  constexpr int kHalf = kWidth / 2;
  Matrix waves(cells, kHalf);
  for (int i = 0; i < kHalf; i += 2) {
    const float frequency = 2 * std::numbers::pi_v<float> / cells / std::pow(10000.0F, static_cast<float>(i) / kHalf);
    for (int cell = 0; cell < cells; ++cell) {
      waves(cell, i) = std::sin((cell + 1) * frequency);
      waves(cell, i + 1) = std::cos((cell + 1) * frequency);
    }
  }
  return waves;
}

Matrix Positions(Size grid) {
  const Matrix rows = Waves(grid.height);
  const Matrix columns = Waves(grid.width);
  Matrix positions(grid.width * grid.height, kWidth);
  for (int cell = 0; cell < positions.rows(); ++cell) {
    const auto middle = std::ranges::copy(rows.Row(cell / grid.width), positions.Row(cell).begin()).out;
    std::ranges::copy(columns.Row(cell % grid.width), middle);
  }
  return positions;
}

// With the colour that the network sees as zero.
Image Padded(const Image& image) {
  const auto level = [](int channel) {
    return static_cast<std::uint8_t>(std::lrint(255 * kImageNetScale.mean[channel]));
  };
  Image padded({image.width() + 2 * kStemPadding, image.height() + 2 * kStemPadding}, {level(0), level(1), level(2)});
  for (int y = 0; y < image.height(); ++y) std::ranges::copy(image.Row(y), &padded(kStemPadding, y + kStemPadding));
  return padded;
}

}  // namespace

Detr::Detr(const NetworkOptions& options, const Monitor& monitor)
    : network_("detr", WeightsFile::kDetr, Build, options, monitor) {}

Detr::Output Detr::Run(const Image& image) const {
  Check(image.width() % kStride == 0 && image.height() % kStride == 0, "a picture of whole cells");
  std::vector<Matrix> outputs =
      network_.Run({Padded(image), Positions({image.width() / kStride, image.height() / kStride})});
  Matrix& scores = outputs[0];
  Matrix probabilities(scores.rows(), scores.columns() - static_cast<int>(kUnusedColumns.size()));
  for (int query = 0; query < scores.rows(); ++query) {
    Softmax(scores.Row(query));
    for (int column = 0, category = 0; column < scores.columns(); ++column) {
      if (!std::ranges::contains(kUnusedColumns, column)) probabilities(query, category++) = scores(query, column);
    }
  }
  return {std::move(probabilities), std::move(outputs[1])};
}

}  // namespace wherein
