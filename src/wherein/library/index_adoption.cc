#include "wherein/library/index_adoption.h"

#include <algorithm>
#include <ranges>

#include "wherein/exchange/names.h"
#include "wherein/store/photos.h"

namespace wherein {

Adoptions FindAdoptions(Store& store, std::span<const std::string> new_paths) {
  if (new_paths.empty()) return {};
  const std::vector<PhotoPath> named = ListPhotoNames(store);
  if (named.empty()) return {};
  const auto names = named | std::views::transform(&PhotoPath::path) | std::ranges::to<std::vector>();
  Adoptions adoptions;
  for (const auto [photo, match] : std::views::zip(named, MatchNames(names, {}, new_paths))) {
    if (match.path) adoptions.emplace(new_paths[*match.path], photo.photo);
  }
  return adoptions;
}

std::optional<PhotoId> Adopt(Store& store, const Adoptions& adoptions, const std::string& path, Size size) {
  const auto adoption = adoptions.find(path);
  std::optional<Photo> photo = adoption == adoptions.end() ? std::nullopt : LoadBarePhoto(store, adoption->second);
  if (!photo || size.empty() || (photo->size_known && photo->size != size)) return std::nullopt;
  if (!photo->size_known) {
    // The boxes were pixels, stored as fractions of a guess.
    for (Label& label : photo->labels) label.box = ToFractions(ToPixels(label.box, photo->size), size);
    const auto outside = [](const Label& label) { return Intersection(label.box, kWholeFrame).empty(); };
    if (std::ranges::any_of(photo->labels, outside)) return std::nullopt;
    for (Label& label : photo->labels) label.box = Intersection(label.box, kWholeFrame);
    SetEnteredLabels(store, photo->id, photo->labels);
    SetPhotoSize(store, photo->id, size);
  }
  ClearPhotoName(store, photo->id);
  return photo->id;
}

}  // namespace wherein
