#include "wherein/evaluation/alignment_truth.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace wherein {
namespace {

// Finer than this changes no score in its first decimal.
constexpr int kLongestSide = 640;

RegionPixels Count(const Label& label, const Grid<RegionIndex>& map, std::size_t regions) {
  Mask mask = label.mask.empty() ? ToMask(label.box, map.size()) : label.mask;
  if (mask.size != map.size()) mask = ToMask(ToCells(mask, map.size()));
  RegionPixels pixels(regions);
  std::size_t start = 0;
  for (std::size_t run = 0; run < mask.runs.size(); start += mask.runs[run++]) {
    if (run % 2 == 0) continue;
    for (const RegionIndex region : map.cells().subspan(start, mask.runs[run])) ++pixels[region];
  }
  return pixels;
}

}  // namespace

JudgedPhoto Judge(Photo photo, Perception perception, std::vector<Label> labels, bool rest_is_background) {
  const Size size = photo.size.empty() ? perception.region_map.size() : FitWithin(photo.size, kLongestSide);
  const Grid<RegionIndex> map = ResizeLabels(perception.region_map, size);
  const std::size_t regions = perception.regions.size();
  JudgedPhoto judged{std::move(photo), std::make_shared<Perception>(std::move(perception)), std::move(labels)};
  judged.pixels = Count({.box = kWholeFrame}, map, regions);
  RegionPixels covered(regions);
  for (const Label& label : judged.labels) {
    const RegionPixels& pixels = judged.label_pixels.emplace_back(Count(label, map, regions));
    AddScaled(judged.classes.try_emplace(label.word, regions).first->second, 1, pixels);
    AddScaled(covered, 1, pixels);
  }
  for (std::size_t region = 0; region < regions; ++region) {
    // Labels that overlap share the region.
    const float scale = judged.pixels[region] / std::max({covered[region], judged.pixels[region], 1.0F});
    for (RegionPixels& pixels : judged.classes | std::views::values) pixels[region] *= scale;
    judged.unjudged.push_back(std::max(judged.pixels[region] - covered[region], 0.0F));
  }
  if (rest_is_background) {
    AddScaled(judged.classes.try_emplace(std::string(kBackground), regions).first->second, 1, judged.unjudged);
    std::ranges::fill(judged.unjudged, 0);
  }
  return judged;
}

ClassFinder::ClassFinder(std::span<const JudgedPhoto> photos, const Lexicon& lexicon) : lexicon_(lexicon) {
  std::set<std::string> classes;
  for (const JudgedPhoto& photo : photos) classes.insert_range(photo.classes | std::views::keys);
  classes.erase(std::string(kBackground));
  classes_.assign_range(classes);
  for (const std::string& name : classes_) {
    by_meaning_.emplace(lexicon.Canonical(name), name);
    same_[name] = name;
  }
}

const std::string& ClassFinder::Same(const std::string& word) {
  const auto [place, added] = same_.try_emplace(word);
  if (!added) return place->second;
  if (const auto found = by_meaning_.find(lexicon_.Canonical(word)); found != by_meaning_.end()) {
    place->second = found->second;
  }
  return place->second;
}

const std::string& ClassFinder::SameOrBroader(const std::string& word) {
  const auto [place, added] = broader_.try_emplace(word, Same(word));
  if (!added || !place->second.empty()) return place->second;
  for (const std::string& ancestor : lexicon_.Ancestors(word)) {
    if (place->second.empty()) place->second = Same(ancestor);
  }
  return place->second;
}

}  // namespace wherein
