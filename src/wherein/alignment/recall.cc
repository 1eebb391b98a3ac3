#include "wherein/alignment/recall.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "wherein/base/eigen.h"

namespace wherein {

Matrix InvertPositive(const Matrix& matrix) {
  Matrix inverse(matrix.rows(), matrix.rows());
  AsEigen(inverse) = AsEigen(matrix).llt().solve(EigenMatrix::Identity(matrix.rows(), matrix.rows()));
  return inverse;
}

void Recaller::Prepare(const Collection& collection, bool in_background) {
  if (!leverage_.empty()) return;
  leverage_ = RowDots(Multiply(appearance_, collection.whitening), appearance_);
  if (!in_background) return;
  Matrix rest(leverage_.rows(), leverage_.rows());
  AddScaled(rest.values(), -1, leverage_.values());
  for (int region = 0; region < rest.rows(); ++region) rest(region, region) += 1;
  release_ = InvertPositive(rest);
}

Recall Recaller::RecallClaims(const Collection& collection, std::span<const WordClaim> claims) {
  const int regions = appearance_.rows();
  Recall recall{.lessons = std::vector<const Lesson*>(claims.size()),
                .other_photos = std::vector<float>(claims.size()),
                .responses = Matrix(claims.size(), regions)};
  Matrix looks(claims.size(), appearance_.columns());
  Matrix targets(claims.size(), regions);
  bool learned = false;
  bool taught_here = false;
  for (int claim = 0; claim < claims.size(); ++claim) {
    const Lesson* lesson = collection.Find(claims[claim].key);
    if (lesson == nullptr || lesson->look.size() != appearance_.columns()) continue;
    const auto self = std::ranges::find(lesson->teachers, picture_, &Teacher::picture);
    const bool teaches = self != lesson->teachers.end() && self->targets.size() == regions;
    const bool shows = teaches && std::ranges::max(self->targets) > 0;
    recall.other_photos[claim] = lesson->habits.photos - (shows ? 1 : 0);
    if (recall.other_photos[claim] < 1) continue;
    recall.lessons[claim] = lesson;
    std::ranges::copy(lesson->look, looks.Row(claim).begin());
    for (int region = 0; region < regions && teaches; ++region) {
      targets(claim, region) = Teacher::kTargetUnit * self->targets[region];
    }
    learned = true;
    taught_here |= teaches;
  }
  if (!learned) return recall;
  // Leaving the photo out of a ridge regression turns its responses r into (I − H)⁻¹ (r − H y).
  recall.responses = RowDots(looks, appearance_);
  const bool in_background = std::ranges::binary_search(collection.background, picture_);
  if (taught_here || in_background) Prepare(collection, in_background);
  if (taught_here) AddScaled(recall.responses.values(), -1, RowDots(targets, leverage_).values());
  if (in_background) recall.responses = RowDots(recall.responses, release_);
  return recall;
}

}  // namespace wherein
