#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/matrix.h"

namespace wherein {

// y = weight x + bias. A convolution has one row of weights a kernel.
struct Affine {
  Matrix weight;
  std::vector<float> bias;
};

// What each channel of one activation holds on ordinary photos.
struct ChannelRanges {
  std::vector<float> low;
  std::vector<float> mean;
  std::vector<float> high;

  bool operator==(const ChannelRanges&) const = default;
};

// By the name of the activation. A layer whose input is not listed stays in floating point.
using ActivationRanges = std::map<std::string, ChannelRanges>;

// Keeps eight bits of each number's precision.
std::string EncodeRanges(const ActivationRanges& ranges);
ActivationRanges DecodeRanges(std::string_view bytes);

// The encoded ranges that tools/fit_ranges.cc made.
std::string_view ShippedRanges();

// The values that byte 0 and byte 255 stand for, in each channel.
struct ByteScale {
  std::vector<float> low;
  std::vector<float> high;
};

// A channel of wide range gets coarser steps than the rest, and its weights grow to match, so that the activations
// and the weights of the `layers` that read them share the error (SmoothQuant, Xiao et al. 2023).
ByteScale ChooseByteScale(const ChannelRanges& ranges, std::span<const Affine> layers);

struct IntegerWeights {
  std::vector<std::int8_t> values;
  std::vector<float> scales;  // One a row.
};

// Each row is scaled to fill -limit to limit.
IntegerWeights RoundWeights(const Matrix& weight, int limit);

struct IntegerAffine {
  IntegerWeights weight;
  std::vector<float> bias;
};

// The same layer, reading bytes. Its bias makes it exact at the mean input, whatever rounding did to the weights.
IntegerAffine ToIntegers(const Affine& layer, const ByteScale& scale, std::span<const float> mean, int limit);

}  // namespace wherein
