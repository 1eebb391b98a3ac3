#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "wherein/scene/relations.h"

namespace wherein {

// From one. Zero pads a triangle that lacks a vertex.
using CategoryId = std::uint32_t;
inline constexpr CategoryId kNoCategory = 0;

struct PlacedObject {
  CategoryId category = kNoCategory;
  Extent extent;
  float confidence = 1;
  std::uint32_t entry = 0;  // For the caller.
};

// Of the photos that have both of two categories, how many have some object of the first in a relation to some object
// of the second, and how many have it the other way round.
struct LayoutCount {
  std::uint32_t holds = 0;
  std::uint32_t reversed = 0;
  std::uint32_t of = 0;

  bool operator==(const LayoutCount&) const = default;
};

// What a collection's photos usually show together, and how it usually lies (Wei et al., section 2).
class LayoutPriors {
 public:
  // Learns the priors of these relations only. "between" has none.
  explicit LayoutPriors(std::span<const Relation> relations) : relations_(relations.begin(), relations.end()) {}

  // `objects` are in order of category.
  void AddPhoto(std::span<const PlacedObject> objects);
  LayoutPriors& operator+=(const LayoutPriors& other);

  LayoutCount CountOf(CategoryId subject, Relation relation, CategoryId object) const;

  // An entry of the relation's matrix: 1 if a pair for which it `holds`, or does not, agrees with the prior, and -1 if
  // not. 0 for two of one category, and for padding.
  int Agreement(CategoryId subject, Relation relation, CategoryId object, bool holds) const;

  // The log odds ratio of two categories being in one photo (Eq. 1), with half a photo added to each of its four
  // counts. Infinite for a category with itself.
  float Correlation(CategoryId a, CategoryId b) const;

  std::uint32_t PhotosWithBoth(CategoryId a, CategoryId b) const { return TallyOf(a, b).photos; }

 private:
  struct Tally {
    std::uint32_t photos = 0;
    // By relation: with the lower category as the subject, then with the higher.
    std::array<std::array<std::uint32_t, kRelationCount>, 2> holds{};
  };

  const Tally& TallyOf(CategoryId a, CategoryId b) const;

  std::vector<Relation> relations_;
  std::uint32_t photos_ = 0;
  std::unordered_map<CategoryId, std::uint32_t> photos_with_;
  std::unordered_map<std::uint64_t, Tally> tallies_;
};

// Calls `visit` with the objects of each pair of categories, the lower first. `objects` are in order of category.
template <typename Visit>
void ForEachCategoryPair(std::span<const PlacedObject> objects, Visit visit) {
  const auto take_category = [](std::span<const PlacedObject>& rest) {
    std::size_t size = 1;
    while (size < rest.size() && rest[size].category == rest.front().category) ++size;
    const auto taken = rest.first(size);
    rest = rest.subspan(size);
    return taken;
  };
  while (!objects.empty()) {
    const auto first = take_category(objects);
    for (auto rest = objects; !rest.empty();) visit(first, take_category(rest));
  }
}

// Two objects that lie the other way round from most of their kinds.
struct BrokenPrior {
  PlacedObject subject;
  Relation relation = Relation::kAbove;
  PlacedObject object;
  LayoutCount count;
  float score = 0;  // The surprise in bits, less for an unsure word, a near miss or a lesser one of its kind.
};

// The relations whose reverse is worth a look. Reversed sizes and insides are nearly always mere perspective.
inline constexpr std::array kReversibleRelations{Relation::kAbove, Relation::kLeftOf};

// A photo's most surprising pair, of those with a category that is `wanted`. Its score is zero if it has none.
BrokenPrior MostBrokenPrior(const LayoutPriors& priors, std::span<const PlacedObject> objects,
                            const std::vector<bool>& wanted);

}  // namespace wherein
