#pragma once

#include "wherein/base/matrix.h"

namespace wherein {

// Ridge regression from XᵀX and XᵀY. The result has a row of weights for each column of Y.
Matrix SolveRidge(const Matrix& gram, const Matrix& cross, float penalty);

// The same from X and Y, which have a row an example.
Matrix FitRidge(const Matrix& inputs, const Matrix& targets, float penalty);

}  // namespace wherein
