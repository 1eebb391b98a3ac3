#include "wherein/library/index_adoption.h"

#include <ranges>

#include "wherein/exchange/labelled_set.h"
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
    if (!Reframe(photo->labels, photo->size, size)) return std::nullopt;
    SetEnteredLabels(store, photo->id, photo->labels);
    SetPhotoSize(store, photo->id, size);
  }
  ClearPhotoName(store, photo->id);
  return photo->id;
}

}  // namespace wherein
