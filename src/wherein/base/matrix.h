#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace wherein {

// Rows of floats, one after another. Eigen is compiled for the oldest CPU of its kind, so products go through the
// functions below, which pick the widest instructions at run time; `eigen.h` serves factorisations.
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rows, int columns, float value = 0)
      : rows_(rows), columns_(columns), values_(static_cast<std::size_t>(rows) * columns, value) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  bool empty() const { return rows_ == 0; }

  float& operator()(int row, int column) { return values_[Offset(row) + column]; }
  float operator()(int row, int column) const { return values_[Offset(row) + column]; }
  std::span<float> Row(int row) { return values().subspan(Offset(row), columns_); }
  std::span<const float> Row(int row) const { return values().subspan(Offset(row), columns_); }
  std::span<float> values() { return values_; }
  std::span<const float> values() const { return values_; }

  // The first row of an empty matrix sets its width.
  void AppendRow(std::span<const float> row);

  bool operator==(const Matrix&) const = default;

 private:
  std::size_t Offset(int row) const { return static_cast<std::size_t>(row) * columns_; }

  int rows_ = 0;
  int columns_ = 0;
  std::vector<float> values_;
};

float Dot(std::span<const float> a, std::span<const float> b);

// sum += scale × values
void AddScaled(std::span<float> sum, float scale, std::span<const float> values);

// Scales to unit length. Zeros stay zeros.
void Normalize(std::span<float> values);
void NormalizeRows(Matrix& matrix);

// Turns logits into probabilities.
void Softmax(std::span<float> logits);

// A B
Matrix Multiply(const Matrix& a, const Matrix& b);

// A Bᵀ: every row of A against every row of B.
Matrix RowDots(const Matrix& a, const Matrix& b);

// sum += Aᵀ B
void AddOuterProducts(Matrix& sum, const Matrix& a, const Matrix& b);

}  // namespace wherein
