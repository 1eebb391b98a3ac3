#pragma once

#include <Eigen/Core>

#include "wherein/base/matrix.h"

namespace wherein {

using EigenMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<EigenMatrix> AsEigen(Matrix& matrix) {
  return {matrix.values().data(), matrix.rows(), matrix.columns()};
}

inline Eigen::Map<const EigenMatrix> AsEigen(const Matrix& matrix) {
  return {matrix.values().data(), matrix.rows(), matrix.columns()};
}

}  // namespace wherein
