#pragma once

#include <span>
#include <vector>

#include "wherein/alignment/claims.h"
#include "wherein/alignment/collection.h"

namespace wherein {

// What the rest of the collection says about one photo's claims.
struct Recall {
  std::vector<const Lesson*> lessons;  // Null for a word that nothing was learned about.
  std::vector<float> other_photos;     // How many photos besides this one each was learned from.
  Matrix responses;                    // Claims by regions.
};

// Applies looks to one photo as if they had been learned without it. A word that only confirmed itself would look
// well located wherever it first fell.
class Recaller {
 public:
  // It keeps a reference to `appearance`. The collection's background must not change afterwards.
  Recaller(PictureKey picture, const Matrix& appearance) : picture_(picture), appearance_(appearance) {}

  Recall RecallClaims(const Collection& collection, std::span<const WordClaim> claims);

 private:
  void Prepare(const Collection& collection, bool in_background);

  PictureKey picture_;
  const Matrix& appearance_;
  // Regions by regions, made when first needed: the ridge's hat matrix H, and (I − H)⁻¹.
  Matrix leverage_;
  Matrix release_;
};

// The inverse of a symmetric, positive definite matrix.
Matrix InvertPositive(const Matrix& matrix);

}  // namespace wherein
