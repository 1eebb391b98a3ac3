#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/matrix.h"
#include "wherein/evaluation/apascal.h"
#include "wherein/search/query.h"

namespace wherein {

// The queries, relevance levels and measure of Wei et al.'s Figure 2. A rule stands in for their volunteers.

struct AnnotatedObject {
  std::string word;
  Box box;
  std::bitset<kApascalAttributeCount> attributes;
};

using AnnotatedPhoto = std::vector<AnnotatedObject>;

// Objects marked on one photo of the collection, with only the attributes that are asked for.
struct TrialQuery {
  std::size_t example = 0;
  std::vector<AnnotatedObject> marks;
};

// Up to `most` queries, from photos spread evenly over those with `order` categories. Each marks the largest object of
// each of that many categories, and asks for the two of its attributes that best split its category.
std::vector<TrialQuery> MakeTrialQueries(std::span<const AnnotatedPhoto> photos, int order, std::size_t most);

std::vector<std::string> ApascalAttributeNames(const std::bitset<kApascalAttributeCount>& attributes);

// What `search --like` would make of these marks.
Query QueryOf(const TrialQuery& trial);

// 3 if some objects have the marks' categories, attributes and layout; 2 if they have the categories and one of the
// other two; else 1. They have the layout if they keep the order of every two marks whose centres are over a tenth of
// the frame apart, across and down.
int RelevanceLevel(const TrialQuery& trial, const AnnotatedPhoto& photo);

inline constexpr std::size_t kTrialDepth = 20;
using GainCurve = std::array<double, kTrialDepth>;

// DCG at each depth. Levels 1, 2 and 3 gain 0, 1 and 3, and rank r counts 1 / log2(r + 1).
GainCurve DiscountedGains(std::span<const int> levels);

// Region-based retrieval: the mean, over the marks' features, of the best cosine with any region.
float RegionSimilarity(const Matrix& marks, const Matrix& regions);

}  // namespace wherein
