#include "wherein/library/index_identity.h"

#include <algorithm>

#include "wherein/store/photos.h"

namespace wherein {

PhotoId PlaceFile(Store& store, FileRecord file, Hash picture, Size size) {
  const std::optional<Photo> before = file.photo ? LoadBarePhoto(store, *file.photo) : std::nullopt;
  const bool provisional = before && !before->hash;
  std::optional<PhotoId> owner = PhotoWithHash(store, picture);
  if (!owner) {
    owner = provisional ? before->id : AddPhoto(store, size);
    SetPhotoHash(store, *owner, picture);
    SetPhotoSize(store, *owner, size);
  } else if (provisional) {
    JoinPhotos(store, *owner, before->id);
  }
  file.photo = owner;
  file.state = FileState::kRead;
  file.problem.clear();
  SaveFile(store, file);
  if (before && before->id != *owner) RemovePhotoIfEmpty(store, before->id);
  return *owner;
}

void SkipFile(Store& store, FileRecord file, std::string_view problem) {
  const std::optional<PhotoId> photo = file.photo;
  const std::optional<Photo> before = photo ? LoadBarePhoto(store, *photo) : std::nullopt;
  // Labels imported for a picture that was never read have only this file to find their way back by.
  if (!before || before->hash || before->labels.empty()) file.photo.reset();
  file.state = FileState::kSkipped;
  file.problem = problem;
  SaveFile(store, file);
  if (photo) RemovePhotoIfEmpty(store, *photo);
}

int SettleMoves(Store& store, PhotoId photo, std::span<const std::string> arrived, std::span<const Path> roots) {
  int dropped = 0;
  Metadata listed;
  for (const FileRecord& other : FilesOfPhoto(store, photo)) {
    const bool searched =
        std::ranges::any_of(roots, [&](const Path& root) { return IsWithin(other.path, root.native()); });
    if (searched ? other.present : !IsGone(other.path)) continue;
    Absorb(listed, other.listed);
    if (searched || !IsGone(Path(other.path).parent_path())) {
      RemoveFile(store, other);
      dropped += searched ? 1 : 0;
    } else {
      SetFilePresent(store, other.path, false);
    }
  }
  if (listed == Metadata()) return dropped;
  // No table can name the old paths any more, so what one said of them follows the picture.
  for (const std::string& path : arrived) {
    std::optional<FileRecord> file = LoadFile(store, path);
    if (!file || file->listed != Metadata()) continue;
    file->listed = listed;
    SaveFile(store, *file);
  }
  return dropped;
}

bool IsGone(const Path& path) {
  std::error_code error;
  return std::filesystem::status(path, error).type() == std::filesystem::file_type::not_found;
}

}  // namespace wherein
