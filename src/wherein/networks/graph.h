#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace ov {
class Model;
class Node;
}  // namespace ov

// The few operations that the networks are made of. OpenVINO's headers are slow to compile, and stop here.
namespace wherein::graph {

using Value = std::shared_ptr<ov::Node>;
using Shape = std::vector<std::int64_t>;

// In the shape of an input: any length. In Reshape: whatever is left.
inline constexpr std::int64_t kAny = -1;

int Axes(const Value& x);

Value FloatInput(const Shape& shape);
Value ByteInput(const Shape& shape);
Value ToFloat(const Value& x);
Value Constant(const Shape& shape, std::span<const float> values);
// Integers, times a scale for each step of the first axis.
Value ScaledConstant(const Shape& shape, std::span<const std::int8_t> values, std::span<const float> scales);

Value Add(const Value& a, const Value& b);
Value Multiply(const Value& a, const Value& b);
Value Product(const Value& a, const Value& b);
// A Bᵀ
Value RowDots(const Value& a, const Value& b);
Value Reshape(const Value& x, const Shape& shape);
Value Transpose(const Value& x, const Shape& order);
Value Pick(const Value& x, int axis, int index);

Value Relu(const Value& x);
Value Gelu(const Value& x);
Value TanhGelu(const Value& x);
Value Sigmoid(const Value& x);
// These two work along the last axis.
Value Softmax(const Value& x);
Value Standardize(const Value& x, float epsilon);

Value Convolve(const Value& x, const Value& kernels, int stride, int padding);
Value MaxPool(const Value& x, int side, int stride, int padding);

// Rounds to 256 even steps from `low` to `high`. OpenVINO runs what follows on integers.
Value Quantize(const Value& x, float low, float high);

// Three rows: the least, the mean and the greatest of each column.
Value Summarize(const Value& rows);

struct Graph {
  std::vector<Value> inputs;
  std::vector<Value> outputs;
};

std::shared_ptr<ov::Model> ToModel(const Graph& graph);

}  // namespace wherein::graph
