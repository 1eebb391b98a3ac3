#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "wherein/scene/priors.h"
#include "wherein/search/query.h"

namespace wherein {

// The ranking of Wei, Guo and Han, "Image Retrieval using Categories, Attributes, and Locations".

using AttributeBits = std::bitset<128>;

struct QueryVertex {
  std::vector<CategoryId> categories;  // Any of them is an exact match. Priors are the first one's.
  AttributeBits attributes;
};

struct PhotoVertex {
  CategoryId category = kNoCategory;
  AttributeBits attributes;
  Extent extent;
};

// Eq. 3. R is taken as a share of the attributes, and Q, being a distance, counts against.
struct TriangleWeights {
  float categories = 1;
  float attributes = 2;
  float layout = 0.3F;
  int attribute_count = 64;  // M.
};

struct TriangleScore {
  int exact = 0;       // S
  int agreeing = 0;    // R
  float distance = 0;  // Q
  float total = 0;     // F
};

// Three instances of different categories, as places in a list of vertices. A picture with fewer categories pads
// its triangles with kZeroVertex.
using Triangle = std::array<int, 3>;
inline constexpr int kZeroVertex = -1;
std::vector<Triangle> TrianglesOf(std::span<const CategoryId> categories);

struct TriangleMatch {
  float total = 0;          // The mean F of the query's triangles, each with its best triangle of the photo.
  std::vector<int> chosen;  // For each vertex of the query, the photo's, or kZeroVertex.
};

// For one thread.
class TriangleRanker {
 public:
  TriangleRanker(std::vector<QueryVertex> vertices, std::vector<Link> links, const LayoutPriors& priors,
                 const TriangleWeights& weights = {});

  // Unset if the photo has no category that is the query's or related to one.
  std::optional<TriangleMatch> Match(std::span<const PhotoVertex> photo) const;

  // Reorders a photo's triangle so that its vertices are the most correlated with the query's (Eq. 1), and makes zero
  // those that are unrelated.
  Triangle Assign(const Triangle& query, Triangle found, std::span<const PhotoVertex> photo) const;

  TriangleScore Score(const Triangle& query, const Triangle& assigned, std::span<const PhotoVertex> photo) const;

  float MostTotal() const { return 3 * (weights_.categories + weights_.attributes); }

 private:
  int SquaredDistance(const Triangle& query, const Triangle& assigned, std::span<const PhotoVertex> photo) const;
  float Affinity(int vertex, CategoryId category) const;

  std::vector<QueryVertex> vertices_;
  std::vector<Link> links_;
  const LayoutPriors& priors_;
  TriangleWeights weights_;
  std::vector<Triangle> triangles_;
  mutable std::vector<std::vector<float>> affinities_;  // By vertex and category; NaN until asked for.
};

}  // namespace wherein
