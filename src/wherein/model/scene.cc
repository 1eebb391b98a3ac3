#include "wherein/model/scene.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace wherein {
namespace {

// A box needs no more cells than this along a side to be drawn true.
constexpr int kBoxMaskSide = 1024;

}  // namespace

std::string_view Name(Source source) {
  constexpr std::array kNames{"keyword", "guessed", "imported", "corrected"};
  return kNames.at(std::to_underlying(source));
}

std::string_view Name(KeywordState state) {
  constexpr std::array kNames{"waiting", "located", "not found", "invisible"};
  return kNames.at(std::to_underlying(state));
}

Object ObjectOfLabel(const Photo& photo, std::uint32_t label) {
  const Label& entered = photo.labels.at(label);
  Object object{.word = entered.word,
                .source = entered.kind == LabelKind::kCorrected ? Source::kCorrected : Source::kImported,
                .confidence = entered.score,
                .extent = entered.mask.empty() ? Extent::Of(entered.box) : ExtentOf(entered.mask),
                .label = label};
  object.extent.box = entered.box;
  for (const std::string& name : entered.attributes) object.attributes.push_back({name});
  return object;
}

Scene SceneWithoutPixels(const Photo& photo) {
  Scene scene;
  scene.objects.reserve(photo.labels.size());
  for (std::uint32_t i = 0; i < photo.labels.size(); ++i) {
    if (StandsAsObject(photo.labels, i)) scene.objects.push_back(ObjectOfLabel(photo, i));
  }
  for (const std::string& keyword : photo.metadata.keywords) {
    for (const auto level : std::views::split(keyword, '|')) {
      std::string word(level.begin(), level.end());
      if (word.empty() || std::ranges::contains(scene.keywords, word, &KeywordOutcome::word)) continue;
      scene.keywords.push_back({std::move(word)});
    }
  }
  return scene;
}

Mask MaskOf(const Object& object, const Photo& photo, const Grid<RegionIndex>& region_map) {
  if (object.label && *object.label < photo.labels.size() && !photo.labels[*object.label].mask.empty()) {
    return photo.labels[*object.label].mask;
  }
  if (object.regions.empty() || region_map.empty()) {
    return ToMask(object.extent.box,
                  photo.size.empty() ? Size{kBoxMaskSide, kBoxMaskSide} : FitWithin(photo.size, kBoxMaskSide));
  }
  std::array<std::uint8_t, 256> inside{};
  for (const RegionIndex region : object.regions) inside[region] = 1;
  Grid<std::uint8_t> cells(region_map.size());
  std::ranges::transform(region_map.cells(), cells.cells().begin(), [&](RegionIndex region) { return inside[region]; });
  return ToMask(cells);
}

}  // namespace wherein
