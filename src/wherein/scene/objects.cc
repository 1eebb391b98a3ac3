#include "wherein/scene/objects.h"

#include <algorithm>
#include <optional>

namespace wherein {
namespace {

constexpr float kInsideBox = 0.6F;
// A stretch that touches an instance and is smaller than this share of it is a part that the detector missed.
constexpr float kSmallPart = 0.5F;
// Stretches whose boxes share this much of the smaller are one thing with something in front of it.
constexpr float kInterleaved = 0.3F;
// Stuff goes on behind a pole, and whether a thread of it is found is chance: its boxes need only come this near.
constexpr float kStuffGap = 0.02F;

void Absorb(Object& whole, const Object& part) {
  whole.regions.append_range(part.regions);
  whole.extent = Union(whole.extent, part.extent);
}

float SharedBorder(const Object& a, const Object& b, const Matrix& borders) {
  float length = 0;
  for (const RegionIndex first : a.regions) {
    for (const RegionIndex second : b.regions) length += borders(first, second);
  }
  return length;
}

// The first instance whose outline holds the region, else the smallest whose box does.
std::optional<std::size_t> InstanceOf(RegionIndex region, std::span<const Instance> instances) {
  std::optional<std::size_t> smallest;
  for (std::size_t place = 0; place < instances.size(); ++place) {
    const Instance& instance = instances[place];
    if (instance.member[region] > 0) return place;
    // A box with no outline of its own is most often a second detection of the same thing.
    if (instance.cover[region] < kInsideBox || !std::ranges::contains(instance.member, 1.0F)) continue;
    if (!smallest || instance.box.Area() < instances[*smallest].box.Area()) smallest = place;
  }
  return smallest;
}

template <typename Predicate>
void JoinWhere(std::vector<Object>& pieces, Predicate belong_together) {
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    for (std::size_t second = first + 1; second < pieces.size(); ++second) {
      if (!belong_together(pieces[first], pieces[second])) continue;
      Absorb(pieces[first], pieces[second]);
      pieces.erase(pieces.begin() + second);
      second = first;
    }
  }
}

}  // namespace

std::vector<Object> SplitIntoObjects(std::span<const RegionIndex> chosen, std::span<const Region> regions,
                                     const Matrix& borders, std::span<const Instance> instances, bool stuff) {
  std::vector<Object> objects(instances.size());
  std::vector<Object> stretches;
  for (const RegionIndex region : chosen) {
    Object piece{.extent = regions[region].extent, .regions = {region}};
    if (const auto instance = InstanceOf(region, instances)) {
      Absorb(objects[*instance], piece);
    } else {
      stretches.push_back(std::move(piece));
    }
  }
  std::erase_if(objects, [](const Object& object) { return object.regions.empty(); });

  JoinWhere(stretches, [&](const Object& a, const Object& b) { return SharedBorder(a, b, borders) > 0; });
  std::erase_if(stretches, [&](const Object& stretch) {
    const auto host = std::ranges::max_element(
        objects, {}, [&](const Object& object) { return SharedBorder(stretch, object, borders); });
    const bool is_part = host != objects.end() && SharedBorder(stretch, *host, borders) > 0 &&
                         stretch.extent.area < kSmallPart * host->extent.area;
    if (is_part) Absorb(*host, stretch);
    return is_part;
  });
  JoinWhere(stretches, [&](const Object& a, const Object& b) {
    if (stuff) return AreNear(a.extent.box, b.extent.box, kStuffGap);
    const float smaller = std::min(a.extent.box.Area(), b.extent.box.Area());
    return Intersection(a.extent.box, b.extent.box).Area() > kInterleaved * smaller;
  });

  objects.append_range(std::move(stretches));
  for (Object& object : objects) std::ranges::sort(object.regions);
  std::ranges::stable_sort(objects, std::greater(), [](const Object& object) { return object.extent.area; });
  return objects;
}

}  // namespace wherein
