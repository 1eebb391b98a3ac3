#include "wherein/networks/quantization.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "wherein/base/bytes.h"

namespace wherein {
namespace embedded {
std::string_view ActivationRanges();
}

namespace {

// From 0 to 1: how much of the spread between channels moves from the activations to the weights.
constexpr float kMigration = 0.35F;
// Keeps a channel that was silent on the fitting photos from being given no room at all.
constexpr float kLeastShareOfMedian = 0.25F;
constexpr float kGeluFloor = -0.18F;

void PutRounded(ByteWriter& writer, std::span<const float> values) {
  std::vector<std::uint16_t> halves;
  for (const float value : values) halves.push_back((std::bit_cast<std::uint32_t>(value) + 0x8000) >> 16);
  writer.PutArray(halves);
}

std::vector<float> GetRounded(ByteReader& reader) {
  std::vector<float> values;
  for (const std::uint32_t half : reader.GetArray<std::uint16_t>()) values.push_back(std::bit_cast<float>(half << 16));
  return values;
}

void RaiseSmallest(std::vector<float>& values) {
  std::vector<float> sorted = values;
  std::ranges::sort(sorted);
  const float least = std::max(kLeastShareOfMedian * sorted[sorted.size() / 2], 1e-4F * sorted.back() + 1e-12F);
  for (float& value : values) value = std::max(value, least);
}

}  // namespace

std::string EncodeRanges(const ActivationRanges& ranges) {
  ByteWriter writer;
  writer.PutCount(ranges.size());
  for (const auto& [name, channels] : ranges) {
    writer.PutText(name);
    for (const auto* values : {&channels.low, &channels.mean, &channels.high}) PutRounded(writer, *values);
  }
  return Compress(writer.Finish(), 19);
}

ActivationRanges DecodeRanges(std::string_view bytes) {
  const std::string plain = Decompress(bytes);
  ByteReader reader(plain);
  ActivationRanges ranges;
  for (std::size_t count = reader.GetLength(); count > 0; --count) {
    ChannelRanges& channels = ranges[std::string(reader.GetText())];
    for (auto* values : {&channels.low, &channels.mean, &channels.high}) *values = GetRounded(reader);
  }
  return ranges;
}

std::string_view ShippedRanges() { return embedded::ActivationRanges(); }

ByteScale ChooseByteScale(const ChannelRanges& ranges, std::span<const Affine> layers) {
  const std::size_t channels = ranges.low.size();
  std::vector<float> widths(channels);
  for (std::size_t c = 0; c < channels; ++c) widths[c] = ranges.high[c] - ranges.low[c];
  std::vector<float> pulls(channels);
  for (const Affine& layer : layers) {
    for (int row = 0; row < layer.weight.rows(); ++row) {
      const std::span<const float> weights = layer.weight.Row(row);
      const float scale = 1 / (Dot(weights, weights) + 1e-20F);
      for (std::size_t c = 0; c < channels; ++c) pulls[c] += weights[c] * weights[c] * scale;
    }
  }
  for (float& pull : pulls) pull = std::sqrt(pull);
  RaiseSmallest(widths);
  RaiseSmallest(pulls);

  std::vector<float> spans(channels);
  float stretch = 0;
  for (std::size_t c = 0; c < channels; ++c) {
    spans[c] = std::pow(widths[c], kMigration) / std::pow(pulls[c], 1 - kMigration);
    stretch = std::max(stretch, widths[c] / spans[c]);
  }
  // What ReLU and GELU give has a floor, and needs no room below that.
  const float floor = std::ranges::min(ranges.low);
  const bool floored = floor > kGeluFloor;
  ByteScale scale;
  for (std::size_t c = 0; c < channels; ++c) {
    const float span = spans[c] * stretch;
    // Room to spare goes to each side of the mean as the range does.
    const float reach = ranges.mean[c] - (ranges.low[c] + ranges.high[c] - widths[c]) / 2;
    const float low = floored ? floor : ranges.mean[c] - std::clamp(reach / widths[c], 0.0F, 1.0F) * span;
    // One step falls on zero, a common value.
    const float step = span / 255;
    scale.low.push_back(std::round(low / step) * step);
    scale.high.push_back(scale.low.back() + span);
  }
  return scale;
}

IntegerWeights RoundWeights(const Matrix& weight, int limit) {
  IntegerWeights rounded;
  rounded.values.reserve(weight.values().size());
  for (int row = 0; row < weight.rows(); ++row) {
    float largest = 1e-12F;
    for (const float value : weight.Row(row)) largest = std::max(largest, std::abs(value));
    const float factor = limit / largest;
    rounded.scales.push_back(1 / factor);
    for (const float value : weight.Row(row)) rounded.values.push_back(std::lrint(value * factor));
  }
  return rounded;
}

IntegerAffine ToIntegers(const Affine& layer, const ByteScale& scale, std::span<const float> mean, int limit) {
  const int channels = layer.weight.columns();
  std::vector<float> steps(channels);
  std::vector<float> mean_bytes(channels);
  for (int c = 0; c < channels; ++c) {
    steps[c] = (scale.high[c] - scale.low[c]) / 255;
    mean_bytes[c] = (mean[c] - scale.low[c]) / steps[c];
  }
  Matrix stepped = layer.weight;
  for (int row = 0; row < stepped.rows(); ++row) {
    for (int c = 0; c < channels; ++c) stepped(row, c) *= steps[c];
  }
  IntegerAffine result{RoundWeights(stepped, limit), layer.bias};
  for (int row = 0; row < stepped.rows(); ++row) {
    const std::int8_t* integers = &result.weight.values[static_cast<std::size_t>(row) * channels];
    double at_mean = 0;
    for (int c = 0; c < channels; ++c) at_mean += integers[c] * mean_bytes[c];
    result.bias[row] += Dot(layer.weight.Row(row), mean) - at_mean * result.weight.scales[row];
  }
  return result;
}

}  // namespace wherein
