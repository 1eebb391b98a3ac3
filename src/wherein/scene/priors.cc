#include "wherein/scene/priors.h"

#include <algorithm>
#include <cmath>

#include "wherein/base/error.h"

namespace wherein {
namespace {

// Pairs grow with the square of this, so a photo adds only its largest categories to them.
constexpr std::size_t kMostCategories = 64;

std::uint64_t PairKey(int a, int b) { return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | b; }

}  // namespace

std::vector<NumberedObject> MergeByCategory(std::span<const NumberedObject> instances) {
  std::vector<NumberedObject> sorted(instances.begin(), instances.end());
  std::ranges::sort(sorted, {},
                    [](const NumberedObject& one) { return std::tuple(one.category, -one.extent.area, one.entry); });
  std::vector<NumberedObject> merged;
  for (const NumberedObject& instance : sorted) {
    if (merged.empty() || merged.back().category != instance.category) {
      merged.push_back(instance);
    } else if (instance.extent.area > 0) {
      NumberedObject& all = merged.back();
      all.extent = Union(all.extent, instance.extent);
      all.confidence = std::lerp(all.confidence, instance.confidence, instance.extent.area / all.extent.area);
    }
  }
  if (merged.size() > kMostCategories) {
    std::ranges::stable_sort(merged, std::greater(), [](const NumberedObject& one) { return one.extent.area; });
    merged.resize(kMostCategories);
  }
  return merged;
}

void Priors::AddPhoto(std::span<const NumberedObject> instances) {
  ++photos_;
  const std::vector<NumberedObject> merged = MergeByCategory(instances);
  for (const NumberedObject& a : merged) {
    photos_with_.resize(std::max<std::size_t>(photos_with_.size(), a.category + 1));
    ++photos_with_[a.category];
    for (const NumberedObject& b : merged) {
      if (&a == &b) continue;
      const auto [pair, is_new] = pairs_.try_emplace(PairKey(a.category, b.category), counts_.size());
      if (is_new) counts_.resize(counts_.size() + 1 + relations_.size());
      ++counts_[pair->second];
      for (std::size_t r = 0; r < relations_.size(); ++r) {
        counts_[pair->second + 1 + r] += Margin(relations_[r], a.extent, b.extent) > 0 ? 1 : 0;
      }
    }
  }
}

const std::uint32_t* Priors::CountsOf(int a, int b) const {
  const auto pair = pairs_.find(PairKey(a, b));
  return pair == pairs_.end() ? nullptr : &counts_[pair->second];
}

std::uint32_t Priors::Together(int a, int b) const {
  const std::uint32_t* counts = CountsOf(a, b);
  return counts == nullptr ? 0 : counts[0];
}

std::uint32_t Priors::Count(int a, Relation relation, int b) const {
  const auto kept = std::ranges::find(relations_, relation);
  Check(kept != relations_.end(), "a relation that the priors were made for");
  const std::uint32_t* counts = CountsOf(a, b);
  return counts == nullptr ? 0 : counts[1 + (kept - relations_.begin())];
}

int Priors::Agreement(int a, Relation relation, int b, bool holds) const {
  if (a == b) return 0;
  return holds == Usually(a, relation, b) ? 1 : -1;
}

float Priors::Correlation(int a, int b) const {
  const auto with = [&](int category) -> double {
    return category < std::ssize(photos_with_) ? photos_with_[category] : 0;
  };
  const double both = a == b ? with(a) : Together(a, b);
  const double only_a = with(a) - both;
  const double only_b = with(b) - both;
  const double neither = photos_ - both - only_a - only_b;
  return static_cast<float>(std::log((neither + 0.5) * (both + 0.5) / ((only_a + 0.5) * (only_b + 0.5))));
}

}  // namespace wherein
