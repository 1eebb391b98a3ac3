#include "wherein/networks/layers.h"

#include <array>
#include <cmath>

#include "wherein/base/error.h"

namespace wherein {

using graph::kAny;
using graph::Value;

namespace {

Value Row(std::span<const float> values) { return graph::Constant({1, 1, std::ssize(values)}, values); }

// Tokens may also be laid out as a strip: a picture one pixel high.
bool IsStrip(const Value& x) { return graph::Axes(x) == 4; }

Value ToStrip(const Value& x, int width) {
  return IsStrip(x) ? x : graph::Transpose(graph::Reshape(x, {1, 1, kAny, width}), {0, 3, 1, 2});
}

Value ToTokens(const Value& x, int width) {
  return IsStrip(x) ? graph::Reshape(graph::Transpose(x, {0, 2, 3, 1}), {1, kAny, width}) : x;
}

// One value for each channel of `x`.
Value ByChannel(const Value& x, std::span<const float> values) {
  return IsStrip(x) ? graph::Constant({1, std::ssize(values), 1, 1}, values) : Row(values);
}

Value IntegerLinear(const Value& bytes, const IntegerAffine& layer, int channels) {
  const auto& [weight, bias] = layer;
  graph::Shape shape{std::ssize(bias), channels};
  if (IsStrip(bytes)) shape.resize(4, 1);
  const Value integers = graph::ScaledConstant(shape, weight.values, weight.scales);
  const Value product = IsStrip(bytes) ? graph::Convolve(bytes, integers, 1, 0) : graph::RowDots(bytes, integers);
  return graph::Add(product, ByChannel(bytes, bias));
}

// OpenVINO rounds tokens on one scale only, so each channel is first brought to that of a byte.
Value ToBytes(const Value& x, const ByteScale& scale) {
  std::vector<float> factors;
  std::vector<float> offsets;
  for (std::size_t c = 0; c < scale.low.size(); ++c) {
    factors.push_back(255 / (scale.high[c] - scale.low[c]));
    offsets.push_back(-scale.low[c] * factors.back());
  }
  return graph::Quantize(graph::Add(graph::Multiply(x, ByChannel(x, factors)), ByChannel(x, offsets)), 0, 255);
}

}  // namespace

Affine Scaled(Affine layer, std::span<const float> factors) {
  for (std::size_t row = 0; row < factors.size(); ++row) {
    for (float& weight : layer.weight.Row(static_cast<int>(row))) weight *= factors[row];
    layer.bias[row] *= factors[row];
  }
  return layer;
}

Layers::Layers(const Safetensors& weights, ActivationRanges ranges, IntegerStyle style)
    : weights_(weights), ranges_(std::move(ranges)), style_(style) {}

Affine Layers::Read(const std::string& name) const {
  Affine layer{weights_.Rows(name + ".weight"), weights_.Vector(name + ".bias")};
  weights_.Release();
  return layer;
}

Affine Layers::AsQuery(Affine layer, int heads) {
  const std::vector factors(layer.bias.size(), std::sqrt(static_cast<float>(heads) / layer.bias.size()));
  return Scaled(std::move(layer), factors);
}

Value Layers::Tokens(const Matrix& rows) { return graph::Constant({1, rows.rows(), rows.columns()}, rows.values()); }

Value Layers::FloatLinear(const Value& x, const Affine& layer) {
  const Value weight = graph::Constant({layer.weight.rows(), layer.weight.columns()}, layer.weight.values());
  return graph::Add(graph::RowDots(x, weight), Row(layer.bias));
}

Value Layers::Linear(const Value& x, const std::string& site, Affine layer) {
  return Linears(x, site, {&layer, 1}).front();
}

std::vector<Value> Layers::Linears(const Value& x, const std::string& site, std::span<const Affine> layers) {
  std::vector<Value> outputs = Project(x, site, layers);
  for (std::size_t i = 0; i < layers.size(); ++i) outputs[i] = ToTokens(outputs[i], layers[i].weight.rows());
  return outputs;
}

std::vector<Value> Layers::Project(const Value& x, const std::string& site, std::span<const Affine> layers) {
  const int channels = layers.front().weight.columns();
  std::vector<Value> outputs;
  const auto ranges = ranges_.find(site);
  if (ranges == ranges_.end()) {
    const Value tokens = ToTokens(x, channels);
    probes_.push_back({site, graph::Summarize(graph::Reshape(tokens, {kAny, channels}))});
    for (const Affine& layer : layers) outputs.push_back(FloatLinear(tokens, layer));
    return outputs;
  }
  const ByteScale scale = ChooseByteScale(ranges->second, layers);
  Value bytes = ToBytes(x, scale);
  if (style_.strips) bytes = ToStrip(bytes, channels);
  for (const Affine& layer : layers) {
    const IntegerAffine integers = ToIntegers(layer, scale, ranges->second.mean, style_.weight_limit);
    outputs.push_back(IntegerLinear(bytes, integers, channels));
  }
  return outputs;
}

Value Layers::Norm(const Value& x, const std::string& name, float epsilon) const {
  const Value scaled = graph::Multiply(graph::Standardize(x, epsilon), Row(weights_.Values(name + ".weight")));
  return graph::Add(scaled, Row(weights_.Values(name + ".bias")));
}

Value Layers::Attend(const Value& queries, const Value& keys, const Value& values, int heads, int width) {
  const graph::Shape swap_tokens_and_heads{0, 2, 1, 3};
  const auto split = [&](const Value& x) {
    return graph::Transpose(graph::Reshape(x, {1, kAny, heads, width / heads}), swap_tokens_and_heads);
  };
  const Value mixed = graph::Product(graph::Softmax(graph::RowDots(split(queries), split(keys))), split(values));
  return graph::Reshape(graph::Transpose(mixed, swap_tokens_and_heads), {1, kAny, width});
}

Value Layers::Mlp(const Value& x, const std::string& name, Value (*activation)(const Value&),
                  std::span<const float> factors) {
  const Value hidden = activation(Project(x, name + ".fc1", std::array{Read(name + ".fc1")}).front());
  return Linear(hidden, name + ".fc2", Scaled(Read(name + ".fc2"), factors));
}

Value Layers::Transformer(Value x, const TransformerLayout& layout, int first, int end) {
  for (int number = first; number < end; ++number) {
    const std::string block = Format("{}{}.", layout.prefix, number);
    const auto factors = [&](const std::string& name) {
      return name.empty() ? std::span<const float>() : weights_.Values(block + name);
    };
    const std::array projections{AsQuery(Read(block + layout.query), layout.heads), Read(block + layout.key),
                                 Read(block + layout.value)};
    const std::vector<Value> parts =
        Linears(Norm(x, block + layout.attention_norm, layout.epsilon), block + layout.query, projections);
    const Value mixed = Attend(parts[0], parts[1], parts[2], layout.heads, projections[0].weight.rows());
    const std::string out = block + layout.attention_out;
    x = graph::Add(x, Linear(mixed, out, Scaled(Read(out), factors(layout.attention_scale))));
    x = graph::Add(x, Mlp(Norm(x, block + layout.mlp_norm, layout.epsilon), block + "mlp", layout.activation,
                          factors(layout.mlp_scale)));
  }
  return x;
}

Value Layers::RoundPicture(const Value& x, const std::string& site) {
  const auto ranges = ranges_.find(site);
  if (ranges == ranges_.end()) {
    probes_.push_back({site, graph::Summarize(graph::Reshape(x, {kAny, 1}))});
    return x;
  }
  const float high = std::max(ranges->second.high.front(), -ranges->second.low.front());
  const float low = ranges->second.low.front() < 0 ? -high * 128 / 127 : 0;
  return graph::Quantize(x, low, high);
}

Value Layers::Convolve(const Value& x, const Convolution& convolution) const {
  const auto& [kernels, side, stride, padding] = convolution;
  const graph::Shape shape{kernels.weight.rows(), kernels.weight.columns() / (side * side), side, side};
  Value weight;
  if (ranges_.empty()) {
    weight = graph::Constant(shape, kernels.weight.values());
  } else {
    const IntegerWeights rounded = RoundWeights(kernels.weight, style_.weight_limit);
    weight = graph::ScaledConstant(shape, rounded.values, rounded.scales);
  }
  return graph::Add(graph::Convolve(x, weight, stride, padding), graph::Constant({1, shape[0], 1, 1}, kernels.bias));
}

}  // namespace wherein
