#pragma once

#include <optional>
#include <vector>

#include "wherein/alignment/weighing.h"

namespace wherein {

// A keyword less likely than this to be seen gets no place. Higher finds more tagging mistakes, and loses more faint
// things.
inline constexpr float kLeastPresence = 0.3F;

// Some claims, weighed on one photo and given their regions.
struct Labelling {
  PhotoEvidence evidence;
  Recall recall;
  Weighing weighing;
  std::vector<std::optional<int>> winners;  // For each region, a place in the claims.
};

Labelling LabelWithKeywords(const PhotoSight& sight, Recaller& recaller, const Model& model);

// Whether a word names nothing that this library's photos show. `lesson` may be null.
bool SeemsInvisible(const Term& term, const Lesson* lesson);

}  // namespace wherein
