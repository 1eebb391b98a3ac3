#include "wherein/networks/graph.h"

#include <openvino/core/model.hpp>
#include <openvino/op/add.hpp>
#include <openvino/op/concat.hpp>
#include <openvino/op/constant.hpp>
#include <openvino/op/convert.hpp>
#include <openvino/op/convolution.hpp>
#include <openvino/op/fake_quantize.hpp>
#include <openvino/op/gather.hpp>
#include <openvino/op/gelu.hpp>
#include <openvino/op/matmul.hpp>
#include <openvino/op/max_pool.hpp>
#include <openvino/op/multiply.hpp>
#include <openvino/op/mvn.hpp>
#include <openvino/op/reduce_max.hpp>
#include <openvino/op/reduce_mean.hpp>
#include <openvino/op/reduce_min.hpp>
#include <openvino/op/relu.hpp>
#include <openvino/op/reshape.hpp>
#include <openvino/op/sigmoid.hpp>
#include <openvino/op/softmax.hpp>
#include <openvino/op/transpose.hpp>

#include "wherein/base/error.h"

namespace wherein::graph {
namespace {

namespace op = ov::op;
using std::make_shared;

template <typename T>
Value TypedConstant(const Shape& shape, std::span<const T> values) {
  const ov::Shape lengths(shape.begin(), shape.end());
  Check(ov::shape_size(lengths) == values.size(), "as many values as their shape holds");
  return make_shared<op::v0::Constant>(ov::element::from<T>(), lengths, static_cast<const void*>(values.data()));
}

Value Integers(const Shape& values) { return TypedConstant(Shape{std::ssize(values)}, std::span(values)); }

Value Integer(std::int64_t value) { return TypedConstant<std::int64_t>({}, {&value, 1}); }

ov::Strides Twice(std::size_t value) { return {value, value}; }

}  // namespace

int Axes(const Value& x) { return static_cast<int>(x->get_output_partial_shape(0).size()); }

Value FloatInput(const Shape& shape) {
  return make_shared<op::v0::Parameter>(ov::element::f32, ov::PartialShape(shape));
}

Value ByteInput(const Shape& shape) { return make_shared<op::v0::Parameter>(ov::element::u8, ov::PartialShape(shape)); }

Value ToFloat(const Value& x) { return make_shared<op::v0::Convert>(x, ov::element::f32); }

Value Constant(const Shape& shape, std::span<const float> values) { return TypedConstant(shape, values); }

Value ScaledConstant(const Shape& shape, std::span<const std::int8_t> values, std::span<const float> scales) {
  Shape first_axis(shape.size(), 1);
  first_axis[0] = shape[0];
  return Multiply(ToFloat(TypedConstant(shape, values)), Constant(first_axis, scales));
}

Value Add(const Value& a, const Value& b) { return make_shared<op::v1::Add>(a, b); }

Value Multiply(const Value& a, const Value& b) { return make_shared<op::v1::Multiply>(a, b); }

Value Product(const Value& a, const Value& b) { return make_shared<op::v0::MatMul>(a, b, false, false); }

Value RowDots(const Value& a, const Value& b) { return make_shared<op::v0::MatMul>(a, b, false, true); }

Value Reshape(const Value& x, const Shape& shape) { return make_shared<op::v1::Reshape>(x, Integers(shape), false); }

Value Transpose(const Value& x, const Shape& order) { return make_shared<op::v1::Transpose>(x, Integers(order)); }

Value Pick(const Value& x, int axis, int index) {
  return make_shared<op::v8::Gather>(x, Integer(index), Integer(axis));
}

Value Relu(const Value& x) { return make_shared<op::v0::Relu>(x); }

Value Gelu(const Value& x) { return make_shared<op::v7::Gelu>(x, op::GeluApproximationMode::ERF); }

Value TanhGelu(const Value& x) { return make_shared<op::v7::Gelu>(x, op::GeluApproximationMode::TANH); }

Value Sigmoid(const Value& x) { return make_shared<op::v0::Sigmoid>(x); }

Value Softmax(const Value& x) { return make_shared<op::v8::Softmax>(x, -1); }

Value Standardize(const Value& x, float epsilon) {
  return make_shared<op::v6::MVN>(x, Integers({-1}), true, epsilon, op::MVNEpsMode::INSIDE_SQRT);
}

Value Convolve(const Value& x, const Value& kernels, int stride, int padding) {
  const ov::CoordinateDiff border{padding, padding};
  return make_shared<op::v1::Convolution>(x, kernels, Twice(stride), border, border, Twice(1));
}

Value MaxPool(const Value& x, int side, int stride, int padding) {
  const ov::Shape border(2, padding);
  return make_shared<op::v1::MaxPool>(x, Twice(stride), border, border, ov::Shape(2, side));
}

Value Quantize(const Value& x, float low, float high) {
  const auto number = [](float value) { return Constant({}, {&value, 1}); };
  return make_shared<op::v0::FakeQuantize>(x, number(low), number(high), number(low), number(high), 256);
}

Value Summarize(const Value& rows) {
  const Value axis = Integers({0});
  return make_shared<op::v0::Concat>(ov::NodeVector{make_shared<op::v1::ReduceMin>(rows, axis, true),
                                                    make_shared<op::v1::ReduceMean>(rows, axis, true),
                                                    make_shared<op::v1::ReduceMax>(rows, axis, true)},
                                     0);
}

std::shared_ptr<ov::Model> ToModel(const Graph& graph) {
  ov::ParameterVector inputs;
  for (const Value& input : graph.inputs) inputs.push_back(ov::as_type_ptr<op::v0::Parameter>(input));
  return make_shared<ov::Model>(ov::OutputVector(graph.outputs.begin(), graph.outputs.end()), inputs);
}

}  // namespace wherein::graph
