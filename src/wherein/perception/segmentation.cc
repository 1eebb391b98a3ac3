#include "wherein/perception/segmentation.h"

#include <algorithm>
#include <cmath>

#include "wherein/base/error.h"
#include "wherein/perception/detections.h"
#include "wherein/perception/knob.h"
#include "wherein/perception/normalized_cuts.h"
#include "wherein/perception/snapping.h"
#include "wherein/perception/ward.h"

namespace wherein {
namespace {

// Groups by patches: the share of each patch that each group has. A patch can go only to the groups next to it.
Matrix SoftMemberships(const Patches& patches, const Grouping& grouping, const std::vector<Box>& bounds) {
  const int groups = static_cast<int>(bounds.size());
  Matrix centres(groups, patches.features.columns());
  for (int patch = 0; patch < patches.count(); ++patch) {
    AddScaled(centres.Row(grouping[patch]), 1, patches.features.Row(patch));
  }
  NormalizeRows(centres);

  Matrix memberships(groups, patches.count());
  const auto [width, height] = patches.grid;
  const int reach = K(REACH, 1);
  std::vector<int> near;
  std::vector<float> shares;
  for (int patch = 0; patch < patches.count(); ++patch) {
    near.clear();
    shares.clear();
    for (int y = std::max(patch / width - reach, 0); y <= std::min(patch / width + reach, height - 1); ++y) {
      for (int x = std::max(patch % width - reach, 0); x <= std::min(patch % width + reach, width - 1); ++x) {
        const int group = grouping[y * width + x];
        if (std::ranges::contains(near, group) || Intersection(bounds[group], patches.BoxOf(patch)).empty()) continue;
        near.push_back(group);
        shares.push_back(K(TEMP, 15) * Dot(centres.Row(group), patches.features.Row(patch)));
      }
    }
    Softmax(shares);
    for (std::size_t i = 0; i < near.size(); ++i) memberships(near[i], patch) = shares[i];
  }
  return memberships;
}

// Numbers the regions that have pixels from zero.
Segmentation WithoutEmptyRegions(Grid<RegionIndex> map, const std::vector<int>& owners) {
  std::array<bool, 256> used{};
  for (const RegionIndex region : map.cells()) used[region] = true;
  std::array<RegionIndex, 256> numbers{};
  std::vector<int> kept;
  for (std::size_t region = 0; region < owners.size(); ++region) {
    numbers[region] = static_cast<RegionIndex>(kept.size());
    if (used[region]) kept.push_back(owners[region]);
  }
  for (RegionIndex& region : map.cells()) region = numbers[region];
  return {std::move(map), std::move(kept)};
}

}  // namespace

Segmentation Segment(const Image& picture, const Patches& patches, std::span<const Detection> detections,
                     Segmenter segmenter) {
  const std::vector<int> chosen = ChooseCutOuts(detections);
  const Owners patch_owners = FindOwners(patches, detections, chosen);
  const auto group = segmenter == Segmenter::kWard ? GroupByWard : GroupByNormalizedCuts;
  const Grouping grouping = group(patches, patch_owners, K(GROUPS, 44) + static_cast<int>(chosen.size()) / 2);

  std::vector<int> owners(std::ranges::max(grouping) + 1);
  for (int patch = 0; patch < patches.count(); ++patch) owners[grouping[patch]] = patch_owners[patch];
  std::vector<Box> bounds;
  for (const int owner : owners) bounds.push_back(owner == kNoOwner ? kWholeFrame : detections[owner].box);
  const Matrix memberships = SoftMemberships(patches, grouping, bounds);

  std::vector<Claim> claims;
  for (int g = 0; g < memberships.rows(); ++g)
    claims.push_back({memberships.Row(g), bounds[g], owners[g] == kNoOwner ? 1 : K(OWNED, 1)});
  // Patches are too coarse for a small thing, which claims the middle of its box instead.
  for (const int place : chosen) {
    if (std::ranges::count(patch_owners, place) > K(FEW, 2)) continue;
    claims.push_back({{}, detections[place].box, K(SMALL, 1.5)});
    owners.push_back(place);
  }
  Check(claims.size() <= 256, "regions that a byte can number");
  if (K(NOSMALLSPLIT, 1)) {
    // Its patches' groups and its own claim are one region.
    Grid<RegionIndex> map = SnapToEdges(picture, patches.grid, claims);
    std::array<RegionIndex, 256> joined{};
    for (int region = 0; region < std::ssize(owners); ++region) {
      const auto own = std::find(owners.begin() + memberships.rows(), owners.end(), owners[region]);
      joined[region] = static_cast<RegionIndex>(own == owners.end() ? region : own - owners.begin());
    }
    for (RegionIndex& region : map.cells()) region = joined[region];
    return WithoutEmptyRegions(std::move(map), owners);
  }
  return WithoutEmptyRegions(SnapToEdges(picture, patches.grid, claims), owners);
}

}  // namespace wherein
