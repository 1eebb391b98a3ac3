#include "wherein/perception/segmentation.h"

#include <algorithm>
#include <cmath>

#include "wherein/base/error.h"
#include "wherein/perception/detections.h"
#include "wherein/perception/normalized_cuts.h"
#include "wherein/perception/projection.h"
#include "wherein/perception/snapping.h"
#include "wherein/perception/tidying.h"
#include "wherein/perception/ward.h"

namespace wherein {
namespace {

constexpr int kGroups = 48;             // And one more for every two cut-outs. Each costs 600 bytes, and gains little.
constexpr float kShareSharpness = 8;    // Lower lets a border move further from where the patches put it.
constexpr int kFewPatches = 2;          // A thing with no more than these is placed by its box.
constexpr float kIslandArea = 0.0007F;  // Of the picture: about half a patch.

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
  std::vector<int> near;
  std::vector<float> shares;
  for (int patch = 0; patch < patches.count(); ++patch) {
    near.clear();
    shares.clear();
    for (int y = std::max(patch / width - 1, 0); y <= std::min(patch / width + 1, height - 1); ++y) {
      for (int x = std::max(patch % width - 1, 0); x <= std::min(patch % width + 1, width - 1); ++x) {
        const int group = grouping[y * width + x];
        if (std::ranges::contains(near, group) || Intersection(bounds[group], patches.BoxOf(patch)).empty()) continue;
        near.push_back(group);
        shares.push_back(kShareSharpness * Dot(centres.Row(group), patches.features.Row(patch)));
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
  const Patches projected = ProjectPatches(patches);
  const std::vector<int> chosen = ChooseCutOuts(detections);
  const Owners patch_owners = FindOwners(projected, detections, chosen);
  const auto group = segmenter == Segmenter::kWard ? GroupByWard : GroupByNormalizedCuts;
  const Grouping grouping = group(projected, patch_owners, kGroups + static_cast<int>(chosen.size()) / 2);

  std::vector<int> owners(std::ranges::max(grouping) + 1);
  for (int patch = 0; patch < patches.count(); ++patch) owners[grouping[patch]] = patch_owners[patch];
  std::vector<Box> bounds;
  bounds.reserve(owners.size());
  for (const int owner : owners) bounds.push_back(owner == kNoOwner ? kWholeFrame : detections[owner].box);
  const Matrix memberships = SoftMemberships(projected, grouping, bounds);

  std::vector<RegionClaim> claims;
  claims.reserve(owners.size() + chosen.size());
  for (int region = 0; region < memberships.rows(); ++region) {
    claims.push_back({memberships.Row(region), bounds[region]});
  }
  for (const int place : chosen) {
    if (std::ranges::count(patch_owners, place) > kFewPatches) continue;
    claims.push_back({{}, detections[place].box});
    owners.push_back(place);
  }
  Check(claims.size() <= 256, "regions that a byte can number");
  Grid<RegionIndex> map = SmoothBorders(SnapToEdges(picture, patches.grid, grouping, claims));
  AbsorbIslands(map, static_cast<int>(kIslandArea * map.cells().size()), owners);
  return WithoutEmptyRegions(std::move(map), owners);
}

}  // namespace wherein
