#include "wherein/scene/priors.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace wherein {
namespace {

using Objects = std::span<const PlacedObject>;

// Added to every count, so that what few photos show is weak evidence.
constexpr double kHalfPhoto = 0.5;
// A layout is rare when its reverse is at least this many times as common.
constexpr std::uint32_t kLeastOdds = 5;
// A word that is more likely wrong than right explains an odd layout best.
constexpr float kLeastConfidence = 0.5F;

std::uint64_t KeyOf(CategoryId a, CategoryId b) { return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b); }

bool AnyHolds(Objects subjects, Relation relation, Objects objects) {
  for (const PlacedObject& subject : subjects) {
    for (const PlacedObject& object : objects) {
      if (Margin(relation, subject.extent, object.extent) > 0) return true;
    }
  }
  return false;
}

// Zero unless the layout is rare.
float SurpriseOf(LayoutCount count) {
  if (count.holds == 0 || count.reversed < kLeastOdds * count.holds) return 0;
  return static_cast<float>(std::log2((count.holds + count.reversed + 2 * kHalfPhoto) / (count.holds + kHalfPhoto)));
}

float WeightOf(const PlacedObject& subject, Relation relation, const PlacedObject& object) {
  if (std::min(subject.confidence, object.confidence) < kLeastConfidence) return 0;
  const float margin = std::clamp(Margin(relation, subject.extent, object.extent), 0.0F, 1.0F);
  // Wrong labels break priors far more often than photos do, so doubt costs twice over.
  const float confidence = subject.confidence * object.confidence;
  return confidence * confidence * (Degree(margin) - Degree(0)) / (Degree(1) - Degree(0));
}

// A scrap of sky below a tree says little while the rest of the sky is above it.
float ShareOfLargest(const PlacedObject& object, Objects kind) {
  float largest = 0;
  for (const PlacedObject& other : kind) largest = std::max(largest, other.extent.area);
  return largest > 0 ? std::sqrt(object.extent.area / largest) : 1;
}

}  // namespace

void LayoutPriors::AddPhoto(Objects objects) {
  ++photos_;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (i == 0 || objects[i].category != objects[i - 1].category) ++photos_with_[objects[i].category];
  }
  ForEachCategoryPair(objects, [&](Objects lower, Objects higher) {
    Tally& tally = tallies_[KeyOf(lower.front().category, higher.front().category)];
    ++tally.photos;
    for (const Relation relation : relations_) {
      tally.holds[0][std::to_underlying(relation)] += AnyHolds(lower, relation, higher) ? 1 : 0;
      tally.holds[1][std::to_underlying(relation)] += AnyHolds(higher, relation, lower) ? 1 : 0;
    }
  });
}

LayoutPriors& LayoutPriors::operator+=(const LayoutPriors& other) {
  photos_ += other.photos_;
  for (const auto& [category, photos] : other.photos_with_) photos_with_[category] += photos;
  for (const auto& [key, added] : other.tallies_) {
    Tally& tally = tallies_[key];
    tally.photos += added.photos;
    for (const int side : {0, 1}) {
      std::ranges::transform(tally.holds[side], added.holds[side], tally.holds[side].begin(), std::plus());
    }
  }
  return *this;
}

const LayoutPriors::Tally& LayoutPriors::TallyOf(CategoryId a, CategoryId b) const {
  static constexpr Tally kNever;
  const auto found = tallies_.find(KeyOf(a, b));
  return found == tallies_.end() ? kNever : found->second;
}

LayoutCount LayoutPriors::CountOf(CategoryId subject, Relation relation, CategoryId object) const {
  const Tally& tally = TallyOf(subject, object);
  const int side = subject < object ? 0 : 1;
  const int index = std::to_underlying(relation);
  return {tally.holds[side][index], tally.holds[1 - side][index], tally.photos};
}

int LayoutPriors::Agreement(CategoryId subject, Relation relation, CategoryId object, bool holds) const {
  if (subject == object || subject == kNoCategory || object == kNoCategory) return 0;
  const LayoutCount count = CountOf(subject, relation, object);
  // In crowded photos a relation and its reverse both hold, so it also has to be the commoner of the two.
  const bool usual = 2 * count.holds > count.of && count.holds >= count.reversed;
  return holds == usual ? 1 : -1;
}

float LayoutPriors::Correlation(CategoryId a, CategoryId b) const {
  if (a == b) return std::numeric_limits<float>::infinity();
  const auto photos_with = [&](CategoryId category) -> double {
    const auto found = photos_with_.find(category);
    return found == photos_with_.end() ? 0 : found->second;
  };
  const double both = PhotosWithBoth(a, b);
  const double only_a = photos_with(a) - both;
  const double only_b = photos_with(b) - both;
  const double neither = photos_ - both - only_a - only_b;
  return static_cast<float>(
      std::log((neither + kHalfPhoto) * (both + kHalfPhoto) / ((only_a + kHalfPhoto) * (only_b + kHalfPhoto))));
}

BrokenPrior MostBrokenPrior(const LayoutPriors& priors, Objects objects, const std::vector<bool>& wanted) {
  BrokenPrior best;
  const auto weigh = [&](Objects subjects, Relation relation, Objects others, LayoutCount count) {
    const float surprise = SurpriseOf(count);
    if (surprise <= best.score) return;
    for (const PlacedObject& subject : subjects) {
      for (const PlacedObject& object : others) {
        float score = surprise * WeightOf(subject, relation, object);
        if (score > best.score) score *= ShareOfLargest(subject, subjects) * ShareOfLargest(object, others);
        if (score <= best.score) continue;
        best = {subject, relation, object, count, score};
      }
    }
  };
  ForEachCategoryPair(objects, [&](Objects lower, Objects higher) {
    if (!wanted[lower.front().category] && !wanted[higher.front().category]) return;
    for (const Relation relation : kReversibleRelations) {
      const LayoutCount count = priors.CountOf(lower.front().category, relation, higher.front().category);
      weigh(lower, relation, higher, count);
      weigh(higher, relation, lower, {count.reversed, count.holds, count.of});
    }
  });
  return best;
}

}  // namespace wherein
