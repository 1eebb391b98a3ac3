#include "wherein/alignment/centres.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

namespace wherein {
namespace {

constexpr float kLeastHunch = 0.001F;
constexpr float kSurestHunch = 0.15F;  // So that a hunch ranks below an object.
constexpr float kShareOfPeak = 0.5F;   // A hunch's box holds the regions with this much of the highest belief.

// The belief is squared, or the faint ones of a large background would outweigh a small thing.
void AddMass(Extent& mass, Extent region, float belief) {
  region.area *= belief * belief;
  if (region.area > 0) mass = Union(mass, region);
}

void MoveCentre(Extent& extent, const Extent& mass) {
  if (mass.area == 0) return;
  const Box& box = extent.box;
  extent.centre = {std::clamp(mass.centre.x, box.x0, box.x1), std::clamp(mass.centre.y, box.y0, box.y1)};
}

}  // namespace

void SettleCentres(std::span<Object> objects, std::span<const Region> regions, std::span<const float> beliefs) {
  if (objects.empty()) return;
  std::vector<Extent> masses(objects.size());
  for (std::size_t region = 0; region < regions.size(); ++region) {
    const Extent& extent = regions[region].extent;
    const auto nearest = std::ranges::min_element(objects, {}, [&](const Object& object) {
      if (std::ranges::contains(object.regions, region)) return -1.0F;
      return std::hypot(extent.centre.x - object.extent.centre.x, extent.centre.y - object.extent.centre.y);
    });
    AddMass(masses[nearest - objects.begin()], extent, beliefs[region]);
  }
  for (auto [object, mass] : std::views::zip(objects, masses)) MoveCentre(object.extent, mass);
}

std::optional<Hunch> HunchOf(std::span<const Region> regions, std::span<const float> beliefs) {
  const float peak = std::ranges::max(beliefs);
  if (peak < kLeastHunch) return std::nullopt;
  Hunch hunch{.confidence = std::min(peak, kSurestHunch)};
  Extent mass;
  for (const auto [region, belief] : std::views::zip(regions, beliefs)) {
    if (belief >= kShareOfPeak * peak) hunch.extent = Union(hunch.extent, region.extent);
    AddMass(mass, region.extent, belief);
  }
  MoveCentre(hunch.extent, mass);
  return hunch;
}

}  // namespace wherein
