#include "wherein/base/matrix.h"

#include <algorithm>
#include <cmath>

#include "wherein/base/error.h"
#include "wherein/base/simd_targets.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wherein/base/matrix.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace wherein::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;

// Products keep a tile of sums in registers. Rows past the edge repeat the last row and are not stored.
constexpr int kTileRows = 4;
constexpr int kTileColumns = HWY_MAX_BYTES >= 64 || HWY_ARCH_ARM_A64 ? 4 : 2;

// Calls step(offset, load) along a row, where load(pointer) reads one vector, padded with zeros at the row's end.
template <typename Step>
HWY_INLINE void AlongRow(std::size_t length, Step step) {
  const std::size_t lanes = hn::Lanes(Tag());
  std::size_t i = 0;
  for (; i + lanes <= length; i += lanes) step(i, [](const float* p) HWY_ATTR { return hn::LoadU(Tag(), p); });
  if (i < length) step(i, [rest = length - i](const float* p) HWY_ATTR { return hn::LoadN(Tag(), p, rest); });
}

float DotKernel(const float* a, const float* b, std::size_t length) {
  Vector sum = hn::Zero(Tag());
  AlongRow(length, [&](std::size_t i, auto load) HWY_ATTR { sum = hn::MulAdd(load(a + i), load(b + i), sum); });
  return hn::ReduceSum(Tag(), sum);
}

void AddScaledKernel(float* sum, float scale, const float* values, std::size_t length) {
  const Vector factor = hn::Set(Tag(), scale);
  AlongRow(length, [&](std::size_t i, auto load) HWY_ATTR {
    hn::StoreN(hn::MulAdd(factor, load(values + i), load(sum + i)), Tag(), sum + i, length - i);
  });
}

HWY_INLINE void RowDotsTile(const Matrix& a, const Matrix& b, int top, int left, Matrix& out) {
  const float* a_rows[kTileRows];
  const float* b_rows[kTileColumns];
  Vector sums[kTileRows * kTileColumns];
  for (int r = 0; r < kTileRows; ++r) a_rows[r] = a.Row(std::min(top + r, a.rows() - 1)).data();
  for (int c = 0; c < kTileColumns; ++c) b_rows[c] = b.Row(std::min(left + c, b.rows() - 1)).data();
  HWY_UNROLL(16) for (Vector& sum : sums) sum = hn::Zero(Tag());
  AlongRow(a.columns(), [&](std::size_t i, auto load) HWY_ATTR {
    HWY_UNROLL(16) for (int t = 0; t < kTileRows * kTileColumns; ++t) {
      sums[t] = hn::MulAdd(load(a_rows[t / kTileColumns] + i), load(b_rows[t % kTileColumns] + i), sums[t]);
    }
  });
  HWY_UNROLL(16) for (int t = 0; t < kTileRows * kTileColumns; ++t) {
    const int row = top + t / kTileColumns;
    const int column = left + t % kTileColumns;
    if (row < a.rows() && column < b.rows()) out(row, column) = hn::ReduceSum(Tag(), sums[t]);
  }
}

void RowDotsKernel(const Matrix& a, const Matrix& b, Matrix& out) {
  for (int left = 0; left < b.rows(); left += kTileColumns) {
    for (int top = 0; top < a.rows(); top += kTileRows) RowDotsTile(a, b, top, left, out);
  }
}

// out += A B, where A(i, k) is a[i × row_step + k × depth_step], so that A may be a transpose.
template <int kVectors>
HWY_INLINE void ProductTile(const float* a, std::size_t row_step, std::size_t depth_step, const Matrix& b, int top,
                            std::size_t left, Matrix& out) {
  const std::size_t lanes = hn::Lanes(Tag());
  const std::size_t rest = b.columns() - left;
  const auto load = [&](const float* p)
                        HWY_ATTR { return kVectors > 1 ? hn::LoadU(Tag(), p) : hn::LoadN(Tag(), p, rest); };
  const float* a_rows[kTileRows];
  Vector sums[kTileRows * kVectors];
  for (int r = 0; r < kTileRows; ++r) a_rows[r] = a + std::min(top + r, out.rows() - 1) * row_step;
  HWY_UNROLL(16) for (Vector& sum : sums) sum = hn::Zero(Tag());
  for (int k = 0; k < b.rows(); ++k) {
    const float* b_row = b.Row(k).data() + left;
    HWY_UNROLL(16) for (int t = 0; t < kTileRows * kVectors; ++t) {
      const Vector factor = hn::Set(Tag(), a_rows[t / kVectors][k * depth_step]);
      sums[t] = hn::MulAdd(factor, load(b_row + t % kVectors * lanes), sums[t]);
    }
  }
  HWY_UNROLL(16) for (int t = 0; t < kTileRows * kVectors; ++t) {
    if (top + t / kVectors >= out.rows()) continue;
    float* target = out.Row(top + t / kVectors).data() + left + t % kVectors * lanes;
    hn::StoreN(hn::Add(load(target), sums[t]), Tag(), target, rest);
  }
}

void ProductKernel(const float* a, std::size_t row_step, std::size_t depth_step, const Matrix& b, Matrix& out) {
  const std::size_t lanes = hn::Lanes(Tag());
  for (std::size_t left = 0; left < b.columns();) {
    const bool wide = left + kTileColumns * lanes <= b.columns();
    for (int top = 0; top < out.rows(); top += kTileRows) {
      if (wide) {
        ProductTile<kTileColumns>(a, row_step, depth_step, b, top, left, out);
      } else {
        ProductTile<1>(a, row_step, depth_step, b, top, left, out);
      }
    }
    left += wide ? kTileColumns * lanes : lanes;
  }
}

}  // namespace
}  // namespace wherein::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wherein {

HWY_EXPORT(DotKernel);
HWY_EXPORT(AddScaledKernel);
HWY_EXPORT(RowDotsKernel);
HWY_EXPORT(ProductKernel);

void Matrix::AppendRow(std::span<const float> row) {
  if (rows_ == 0) columns_ = static_cast<int>(row.size());
  Check(row.size() == columns_, "a row as wide as its matrix");
  values_.insert(values_.end(), row.begin(), row.end());
  ++rows_;
}

float Dot(std::span<const float> a, std::span<const float> b) {
  Check(a.size() == b.size(), "vectors of one length");
  return HWY_DYNAMIC_DISPATCH(DotKernel)(a.data(), b.data(), a.size());
}

void AddScaled(std::span<float> sum, float scale, std::span<const float> values) {
  Check(sum.size() == values.size(), "vectors of one length");
  HWY_DYNAMIC_DISPATCH(AddScaledKernel)(sum.data(), scale, values.data(), sum.size());
}

void Normalize(std::span<float> values) {
  const float length = std::sqrt(Dot(values, values));
  if (length == 0) return;
  const float scale = 1 / length;
  for (float& value : values) value *= scale;
}

void NormalizeRows(Matrix& matrix) {
  for (int row = 0; row < matrix.rows(); ++row) Normalize(matrix.Row(row));
}

void Softmax(std::span<float> logits) {
  if (logits.empty()) return;
  const float highest = std::ranges::max(logits);
  float total = 0;
  for (float& logit : logits) total += logit = std::exp(logit - highest);
  for (float& logit : logits) logit /= total;
}

Matrix Multiply(const Matrix& a, const Matrix& b) {
  Check(a.columns() == b.rows(), "matrices whose sizes agree");
  Matrix product(a.rows(), b.columns());
  HWY_DYNAMIC_DISPATCH(ProductKernel)(a.values().data(), a.columns(), 1, b, product);
  return product;
}

Matrix RowDots(const Matrix& a, const Matrix& b) {
  Check(a.empty() || b.empty() || a.columns() == b.columns(), "rows of one length");
  Matrix dots(a.rows(), b.rows());
  HWY_DYNAMIC_DISPATCH(RowDotsKernel)(a, b, dots);
  return dots;
}

void AddOuterProducts(Matrix& sum, const Matrix& a, const Matrix& b) {
  Check(a.rows() == b.rows() && sum.rows() == a.columns() && sum.columns() == b.columns(), "sizes that agree");
  HWY_DYNAMIC_DISPATCH(ProductKernel)(a.values().data(), 1, a.columns(), b, sum);
}

}  // namespace wherein
#endif
