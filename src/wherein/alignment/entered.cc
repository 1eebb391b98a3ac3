#include "wherein/alignment/entered.h"

#include <algorithm>
#include <numeric>

namespace wherein {
namespace {

// A box holds background too, so a region must lie further inside a box than inside a mask to be part of it.
constexpr float kInsideMask = 0.5F;
constexpr float kInsideBox = 0.8F;
// A detection that overlaps a box this much is the same thing, and lends the box its outline.
constexpr float kSameBox = 0.6F;

std::vector<int> RegionsAbove(std::span<const float> shares, float least) {
  std::vector<int> regions;
  for (int region = 0; region < shares.size(); ++region) {
    if (shares[region] > least) regions.push_back(region);
  }
  return regions;
}

std::vector<int> RegionsOfLabel(const PhotoSight& sight, const Label& label) {
  if (!label.mask.empty() || label.kind == LabelKind::kRejected) {
    return RegionsAbove(sight.overlap.Inside(label), kInsideMask);
  }
  std::vector<int> outlined;
  float best = kSameBox;
  for (const Sighting& sighting : sight.sightings) {
    const float overlap = IntersectionOverUnion(sighting.box, label.box);
    if (!sighting.built_in || overlap <= best || !std::ranges::contains(sighting.member, 1.0F)) continue;
    best = overlap;
    outlined = RegionsAbove(sighting.member, 0);
  }
  return outlined.empty() ? RegionsAbove(sight.overlap.Inside(label.box), kInsideBox) : outlined;
}

}  // namespace

Entered EnteredOf(const PhotoSight& sight, std::span<const WordClaim> claims, const Glossary& glossary) {
  const std::vector<Label>& labels = sight.photo.labels;
  Entered entered{.verdicts = Matrix(claims.size(), sight.graph->size()),
                  .labels = std::vector<std::optional<std::uint32_t>>(sight.graph->size()),
                  .imported = std::vector<bool>(claims.size())};
  // Later ones overrule: objects after rejections, corrections after imports, and a cup after the table under it.
  std::vector<std::uint32_t> order(labels.size());
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t place) {
    const Label& label = labels[place];
    return std::tuple(label.kind != LabelKind::kRejected, label.kind == LabelKind::kCorrected, -label.box.Area());
  });
  for (const std::uint32_t place : order) {
    const Label& label = labels[place];
    const bool rejects = label.kind == LabelKind::kRejected;
    if (!rejects && !StandsAsObject(labels, place)) continue;
    const std::string& key = glossary.Find(label.word).key();
    const std::vector<int> regions = RegionsOfLabel(sight, label);
    for (int claim = 0; claim < claims.size(); ++claim) {
      const bool same = claims[claim].key == key;
      const bool covered =
          same || claims[claim].Names(label.word) || std::ranges::contains(claims[claim].term->ancestors, key);
      if (same && label.kind == LabelKind::kImported) entered.imported[claim] = true;
      for (const int region : regions) {
        float& verdict = entered.verdicts(claim, region);
        if (rejects ? covered : same) {
          verdict = rejects ? -1 : 1;
        } else if (!rejects) {
          verdict = std::min(verdict, 0.0F);
        }
      }
    }
    if (rejects) continue;
    for (const int region : regions) entered.labels[region] = place;
  }
  for (int claim = 0; claim < claims.size(); ++claim) {
    entered.complete.push_back(!claims[claim].spoken || entered.imported[claim]);
  }
  return entered;
}

}  // namespace wherein
