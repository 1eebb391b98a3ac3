#include "wherein/scene/ridge.h"

#include <Eigen/Cholesky>

#include "wherein/base/eigen.h"

namespace wherein {

Matrix SolveRidge(const Matrix& gram, const Matrix& cross, float penalty) {
  Eigen::MatrixXf system = AsEigen(gram);
  system.diagonal().array() += penalty;
  Matrix weights(cross.columns(), cross.rows());
  AsEigen(weights) = system.llt().solve(Eigen::MatrixXf(AsEigen(cross))).transpose();
  return weights;
}

Matrix FitRidge(const Matrix& inputs, const Matrix& targets, float penalty) {
  Matrix gram(inputs.columns(), inputs.columns());
  Matrix cross(inputs.columns(), targets.columns());
  AddOuterProducts(gram, inputs, inputs);
  AddOuterProducts(cross, inputs, targets);
  return SolveRidge(gram, cross, penalty);
}

}  // namespace wherein
