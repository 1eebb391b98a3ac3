#include "wherein/library/export_objects.h"

#include <algorithm>
#include <array>

#include "wherein/exchange/label_maps.h"
#include "wherein/library/show.h"

namespace wherein {
namespace {

// In a map of objects, which holds their places plus one.
constexpr std::uint16_t kNoObject = 0;
constexpr std::uint16_t kIgnored = UINT16_MAX;

bool HasOwnMask(const Object& object, const Photo& photo) {
  return object.label && *object.label < photo.labels.size() && !photo.labels[*object.label].mask.empty();
}

// A label's own mask; else, for a box, the part of its regions that lies within it.
Mask MaskOfLabel(const Object& object, const Photo& photo, const Grid<RegionIndex>& region_map, Size size) {
  if (!HasOwnMask(object, photo) && (object.regions.empty() || region_map.empty())) return {};
  Mask mask = MaskOf(object, photo, region_map);
  if (HasOwnMask(object, photo) && mask.size == size) return mask;
  Grid<std::uint8_t> cells = ToCells(mask, size);
  if (!HasOwnMask(object, photo)) {
    Mask outside = ToMask(object.extent.box, size);
    outside.runs.insert(outside.runs.begin(), 0);
    Paint<std::uint8_t>(cells, outside, 0);
  }
  return ToMask(cells);
}

// All objects are enlarged together, so that their borders meet.
std::map<std::uint16_t, Mask> MasksOfRegions(const Scene& scene, const Grid<RegionIndex>& region_map,
                                             const ObjectChoice& choice, std::optional<float> ignore_below, Size size) {
  if (region_map.empty()) return {};
  std::array<std::uint16_t, 256> owner{};
  const auto give = [&](std::size_t object, std::uint16_t value) {
    for (const RegionIndex region : scene.objects[object].regions) owner[region] = value;
  };
  for (const std::size_t i : choice.doubtful) give(i, ignore_below ? kIgnored : kNoObject);
  for (const std::size_t i : choice.taken) {
    if (!scene.objects[i].label) give(i, i + 1);
  }
  for (std::size_t region = 0; ignore_below && region < scene.region_confidence.size(); ++region) {
    if (scene.region_confidence[region] < 255 * *ignore_below) owner[region] = kIgnored;
  }
  Grid<std::uint16_t> owners(region_map.size());
  std::ranges::transform(region_map.cells(), owners.cells().begin(), [&](RegionIndex region) { return owner[region]; });
  return MasksByValue(ResizeLabels(owners, size));
}

}  // namespace

bool IsEligible(const Object& object, const Scene& scene, const ExportOptions& options) {
  const auto is_imported = [](const Object& other) { return other.source == Source::kImported; };
  return object.source != Source::kGuessed || options.guesses ||
         (scene.keywords.empty() && std::ranges::none_of(scene.objects, is_imported));
}

ObjectChoice ChooseObjects(const Scene& scene, const ExportClasses& classes, const ExportOptions& options) {
  const float least = std::max(options.min_confidence, options.ignore_below.value_or(0));
  ObjectChoice choice;
  std::vector<int> present;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    const std::optional<int> found = classes.Of(object);
    if (!found) continue;
    const bool is_eligible = IsEligible(object, scene, options);
    (is_eligible && object.confidence >= least ? choice.taken : choice.doubtful).push_back(i);
    if (is_eligible) present.push_back(*found);
    if (is_eligible && object.confidence < least && object.source != Source::kGuessed)
      choice.too_uncertain = object.word;
  }
  for (const KeywordOutcome& keyword : scene.keywords) {
    if (keyword.state != KeywordState::kNotFound && keyword.state != KeywordState::kWaiting) continue;
    const std::optional<int> found = classes.Of(keyword.word);
    if (found && !std::ranges::contains(present, *found)) choice.unlocated = keyword.word;
  }
  return choice;
}

void DescribeChoice(const Photo& photo, const Scene& scene, const Grid<RegionIndex>& region_map,
                    const ObjectChoice& choice, const ExportClasses& classes, std::optional<float> ignore_below,
                    ExportedPhoto& exported) {
  const Size size = exported.mask_size;
  std::map<std::uint16_t, Mask> masks;
  if (!size.empty()) masks = MasksOfRegions(scene, region_map, choice, ignore_below, size);
  exported.ignored = std::move(masks[kIgnored]);
  for (const std::size_t i : choice.doubtful) {
    if (!ignore_below || !scene.objects[i].label) continue;
    Grid<std::uint8_t> cells = ToCells(MaskOf(scene.objects[i], photo, region_map), size);
    Paint<std::uint8_t>(cells, exported.ignored, 1);
    exported.ignored = ToMask(cells);
  }
  for (const std::size_t i : choice.taken) {
    const Object& object = scene.objects[i];
    ExportedObject item{.class_id = *classes.Of(object),
                        .box = object.extent.box,
                        .confidence = object.confidence,
                        .source = object.source};
    item.attributes = LikelyAttributes(object);
    if (object.label && *object.label < photo.labels.size()) item.crowd = photo.labels[*object.label].crowd;
    if (!size.empty() && object.label) {
      item.mask = MaskOfLabel(object, photo, region_map, size);
      if (CountCells(item.mask) == 0) item.mask = {};
    } else if (!size.empty() && !region_map.empty()) {
      item.mask = std::move(masks[i + 1]);
      if (item.mask.empty()) continue;
      item.box = ExtentOf(item.mask).box;
    }
    exported.objects.push_back(std::move(item));
  }
}

}  // namespace wherein
