#pragma once

#include <span>
#include <vector>

#include "wherein/base/matrix.h"

namespace wherein {

// In both, `baseline` is words by regions and each column sums to one, as does the result's. `detected[word]` is
// p(word | region, its detector) for each region, or empty for a word with no detector; words past its end have none.

// Weighs each word by its own detector's belief and every other detector's doubt (Del Pero et al. 2011, Eq. 11; with
// one detector, Eq. 10).
Matrix FuseByProduct(const Matrix& baseline, std::span<const std::vector<float>> detected);

// The mean of the baseline and the distribution that the detectors give alone (section 2).
Matrix FuseByAverage(const Matrix& baseline, std::span<const std::vector<float>> detected);

// Eq. 1.
void NormalizeColumns(Matrix& beliefs);

}  // namespace wherein
