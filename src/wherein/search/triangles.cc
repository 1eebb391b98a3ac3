#include "wherein/search/triangles.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace wherein {
namespace {

// Triangles grow with the cube of the instances, so only so many of a photo's and a query's are used.
constexpr std::size_t kMostPhotoVertices = 14;
constexpr std::size_t kMostQueryTriangles = 56;
// Above any log odds ratio: a category is the most correlated with itself.
constexpr float kExactAffinity = 100;
// Categories are related when their odds of occurring together are about three times those of chance.
constexpr float kLeastAffinity = 1;

// A word that the collection lacks gets a category of its own, which no photo has.
CategoryId NominalCategory(std::span<const QueryVertex> vertices, int vertex) {
  const std::vector<CategoryId>& categories = vertices[vertex].categories;
  return categories.empty() ? std::numeric_limits<CategoryId>::max() - vertex : categories.front();
}

}  // namespace

std::vector<Triangle> TrianglesOf(std::span<const CategoryId> categories) {
  const std::size_t distinct = std::set(categories.begin(), categories.end()).size();
  std::vector<Triangle> triangles;
  for (int i = 0; i < std::ssize(categories); ++i) {
    if (distinct == 1) triangles.push_back({i, kZeroVertex, kZeroVertex});
    for (int j = i + 1; j < std::ssize(categories); ++j) {
      if (categories[i] == categories[j]) continue;
      if (distinct == 2) triangles.push_back({i, j, kZeroVertex});
      for (int k = j + 1; k < std::ssize(categories); ++k) {
        if (categories[k] != categories[i] && categories[k] != categories[j]) triangles.push_back({i, j, k});
      }
    }
  }
  return triangles;
}

TriangleRanker::TriangleRanker(std::vector<QueryVertex> vertices, std::vector<Link> links, const LayoutPriors& priors,
                               const TriangleWeights& weights)
    : vertices_(std::move(vertices)),
      links_(std::move(links)),
      priors_(priors),
      weights_(weights),
      affinities_(vertices_.size()) {
  std::vector<CategoryId> categories;
  categories.reserve(vertices_.size());
  for (int i = 0; i < std::ssize(vertices_); ++i) categories.push_back(NominalCategory(vertices_, i));
  const std::vector<Triangle> all = TrianglesOf(categories);
  const std::size_t stride = all.size() / kMostQueryTriangles + 1;
  for (std::size_t i = 0; i < all.size(); i += stride) triangles_.push_back(all[i]);
}

float TriangleRanker::Affinity(int vertex, CategoryId category) const {
  std::vector<float>& known = affinities_[vertex];
  if (category >= known.size()) known.resize(category + 1, std::numeric_limits<float>::quiet_NaN());
  if (std::isnan(known[category])) {
    float best = 0;
    for (const CategoryId own : vertices_[vertex].categories) {
      const bool seen_together = priors_.PhotosWithBoth(own, category) > 0;
      best = std::max(best, own == category ? kExactAffinity : seen_together ? priors_.Correlation(own, category) : 0);
    }
    known[category] = best < kLeastAffinity ? 0 : best;
  }
  return known[category];
}

Triangle TriangleRanker::Assign(const Triangle& query, Triangle found, std::span<const PhotoVertex> photo) const {
  Triangle best{kZeroVertex, kZeroVertex, kZeroVertex};
  float best_sum = 0;
  std::ranges::sort(found);
  do {
    Triangle assigned{kZeroVertex, kZeroVertex, kZeroVertex};
    float sum = 0;
    for (int i = 0; i < 3; ++i) {
      if (query[i] == kZeroVertex || found[i] == kZeroVertex) continue;
      const float affinity = Affinity(query[i], photo[found[i]].category);
      sum += affinity;
      if (affinity > 0) assigned[i] = found[i];
    }
    if (sum > best_sum) {
      best_sum = sum;
      best = assigned;
    }
  } while (std::ranges::next_permutation(found).found);
  return best;
}

// The spatial vectors have an entry for each link within the triangle, from the matrix of its relation.
int TriangleRanker::SquaredDistance(const Triangle& query, const Triangle& assigned,
                                    std::span<const PhotoVertex> photo) const {
  int squares = 0;
  for (const Link& link : links_) {
    const auto subject = std::ranges::find(query, link.subject) - query.begin();
    const auto object = std::ranges::find(query, link.object) - query.begin();
    if (subject == 3 || object == 3) continue;
    const PhotoVertex padding;
    const PhotoVertex& a = assigned[subject] == kZeroVertex ? padding : photo[assigned[subject]];
    const PhotoVertex& b = assigned[object] == kZeroVertex ? padding : photo[assigned[object]];
    // Of the categories that a word stands for, the one that was found has the prior that matters.
    const auto meant = [&](int vertex, CategoryId found) {
      const std::vector<CategoryId>& categories = vertices_[vertex].categories;
      return std::ranges::contains(categories, found) ? found : NominalCategory(vertices_, vertex);
    };
    const int wanted = priors_.Agreement(meant(link.subject, a.category), link.relation, meant(link.object, b.category),
                                         !link.negated);
    const int found =
        priors_.Agreement(a.category, link.relation, b.category, Margin(link.relation, a.extent, b.extent) > 0);
    squares += (wanted - found) * (wanted - found);
  }
  return squares;
}

// S, R (Eq. 2), Q and F (Eq. 3).
TriangleScore TriangleRanker::Score(const Triangle& query, const Triangle& assigned,
                                    std::span<const PhotoVertex> photo) const {
  TriangleScore score;
  for (int i = 0; i < 3; ++i) {
    AttributeBits differing = query[i] == kZeroVertex ? AttributeBits() : vertices_[query[i]].attributes;
    if (assigned[i] != kZeroVertex) {
      score.exact += Affinity(query[i], photo[assigned[i]].category) == kExactAffinity ? 1 : 0;
      differing ^= photo[assigned[i]].attributes;
    }
    score.agreeing += weights_.attribute_count - static_cast<int>(differing.count());
  }
  score.distance = std::sqrt(static_cast<float>(SquaredDistance(query, assigned, photo)));
  score.total = weights_.categories * score.exact + weights_.attributes * score.agreeing / weights_.attribute_count -
                weights_.layout * score.distance;
  return score;
}

std::optional<TriangleMatch> TriangleRanker::Match(std::span<const PhotoVertex> photo) const {
  std::vector<std::pair<float, int>> related;
  for (int i = 0; i < std::ssize(photo); ++i) {
    float affinity = 0;
    for (int v = 0; v < std::ssize(vertices_); ++v) affinity = std::max(affinity, Affinity(v, photo[i].category));
    // Each further instance of a category waits behind the first of every other.
    const auto earlier = std::ranges::count(photo.first(i), photo[i].category, &PhotoVertex::category);
    if (affinity > 0) related.emplace_back(-affinity / (1 + earlier), i);
  }
  if (related.empty()) return std::nullopt;
  std::ranges::sort(related);
  related.resize(std::min(related.size(), kMostPhotoVertices));
  std::vector<CategoryId> categories;
  categories.reserve(related.size());
  for (const auto& [order, i] : related) categories.push_back(photo[i].category);
  std::vector<Triangle> found = TrianglesOf(categories);
  for (Triangle& triangle : found) {
    for (int& vertex : triangle) vertex = vertex == kZeroVertex ? vertex : related[vertex].second;
  }

  TriangleMatch match{.chosen = std::vector<int>(vertices_.size(), kZeroVertex)};
  for (const Triangle& query : triangles_) {
    TriangleScore best{.total = -std::numeric_limits<float>::infinity()};
    Triangle best_assigned{};
    for (const Triangle& triangle : found) {
      const Triangle assigned = Assign(query, triangle, photo);
      if (const TriangleScore score = Score(query, assigned, photo); score.total > best.total) {
        best = score;
        best_assigned = assigned;
      }
    }
    match.total += best.total / triangles_.size();
    for (int i = 0; i < 3; ++i) {
      if (best_assigned[i] == kZeroVertex || std::ranges::contains(match.chosen, best_assigned[i])) continue;
      if (match.chosen[query[i]] == kZeroVertex) match.chosen[query[i]] = best_assigned[i];
    }
  }
  return match;
}

}  // namespace wherein
