#include "wherein/library/photos.h"

#include <set>
#include <utility>

#include "wherein/base/error.h"
#include "wherein/model/perception_codec.h"
#include "wherein/photo/find.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

std::optional<PhotoId> PhotoEndingIn(Store& store, std::string_view text) {
  const std::vector<PhotoPath> paths = PathsEndingIn(store, Format("/{}", text));
  std::set<PhotoId> photos;
  for (const PhotoPath& path : paths) photos.insert(path.photo);
  if (photos.size() > 1) {
    Fail<UsageError>("{} fits {} photos, such as {} and {}; give more of the path", text, photos.size(),
                     paths.front().path, paths.back().path);
  }
  return photos.empty() ? std::nullopt : std::optional(*photos.begin());
}

std::optional<std::string> Encoded(Library& library, const Photo& photo) {
  return photo.hash ? LoadEncodedPerception(*library.Connect(), *photo.hash) : std::nullopt;
}

}  // namespace

std::optional<PhotoId> FindPhoto(Library& library, std::string_view text) {
  const auto store = library.Connect();
  if (const auto id = PhotoWithPath(*store, CanonicalPath(text).native())) return id;
  if (const auto id = PhotoWithName(*store, text)) return id;
  std::error_code unreachable;
  if (std::filesystem::exists(text, unreachable)) return std::nullopt;
  return PhotoEndingIn(*store, text);
}

Photo GetPhoto(Library& library, std::string_view text) {
  const std::optional<PhotoId> id = FindPhoto(library, text);
  if (!id) Fail<NotFoundError>("{} is not in the library; add it with `wherein index`", text);
  return GetPhoto(library, *id);
}

Photo GetPhoto(Library& library, PhotoId id) {
  std::optional<Photo> photo = LoadPhoto(*library.Connect(), id);
  if (!photo) Fail<NotFoundError>("the library has no photo {}", std::to_underlying(id));
  return std::move(*photo);
}

Scene GetScene(Library& library, const Photo& photo) { return LoadScene(*library.Connect(), photo); }

std::optional<Perception> GetPerception(Library& library, const Photo& photo) {
  return Encoded(library, photo).transform(DecodePerception);
}

Grid<RegionIndex> GetRegionMap(Library& library, const Photo& photo) {
  return Encoded(library, photo).transform(DecodeRegionMap).value_or(Grid<RegionIndex>());
}

std::optional<Path> ReachableFile(const Photo& photo) {
  if (!photo.has_file) return std::nullopt;
  for (const std::string& path : photo.paths) {
    std::error_code unreachable;
    if (std::filesystem::is_regular_file(path, unreachable)) return path;
  }
  return std::nullopt;
}

}  // namespace wherein
