#include "wherein/store/photos.h"

#include <algorithm>

#include "wherein/store/encoding.h"
#include "wherein/store/files.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

std::optional<PhotoId> FirstId(Rows rows) {
  if (!rows.Next() || rows.IsNull(0)) return std::nullopt;
  return rows.Id(0);
}

std::vector<PhotoPath> ReadPaths(Rows rows) {
  std::vector<PhotoPath> paths;
  while (rows.Next()) paths.push_back({std::string(rows.Bytes(0)), rows.Id(1), rows.Integer(2) != 0});
  return paths;
}

std::optional<Blob> NullIfEmpty(const std::string& bytes) {
  return bytes.empty() ? std::nullopt : std::optional(Blob{bytes});
}

void AddMissing(std::vector<Label>& labels, std::span<const Label> more) {
  const std::size_t had = labels.size();
  for (const Label& label : more) {
    if (!std::ranges::contains(std::span(labels).first(had), label)) labels.push_back(label);
  }
}

// Files that are there speak for the photo. One that is missing may be an old copy with keywords since removed.
void DescribeFromFiles(Photo& photo, std::vector<FileRecord> files) {
  std::ranges::stable_partition(files, &FileRecord::present);
  for (FileRecord& file : files) {
    photo.paths.push_back(std::move(file.path));
    if (!file.present && files.front().present) continue;
    if (file.keywords_ignored) {
      // Captions and regions are keywords by other means.
      file.metadata.keywords.clear();
      file.metadata.caption.clear();
    } else {
      Absorb(photo.metadata, file.listed);
      AddMissing(photo.labels, file.labels);
    }
    Absorb(photo.metadata, file.metadata);
  }
  photo.has_file = !files.empty();
}

PhotoId Insert(Store& store, std::optional<std::string_view> name, Size size, bool size_known,
               std::span<const Label> labels) {
  store.Run("INSERT INTO photos (name, width, height, size_known, labels) VALUES (?, ?, ?, ?, ?)", name, size.width,
            size.height, size_known, NullIfEmpty(EncodeLabels(labels)));
  const auto id = static_cast<PhotoId>(store.LastRowId());
  MarkStale(store, id);
  return id;
}

}  // namespace

std::optional<Photo> LoadBarePhoto(Store& store, PhotoId id) {
  Rows row = store.Query("SELECT hash, name, width, height, size_known, labels FROM photos WHERE id = ?", id);
  if (!row.Next()) return std::nullopt;
  Photo photo{.id = id,
              .hash = row.HashAt(0),
              .size = Size(row.Integer(2), row.Integer(3)),
              .size_known = row.Integer(4) != 0,
              .labels = DecodeLabels(row.Bytes(5))};
  if (!row.IsNull(1)) photo.paths.emplace_back(row.Bytes(1));
  return photo;
}

std::optional<Photo> LoadPhoto(Store& store, PhotoId id) {
  const Snapshot snapshot(store);
  std::optional<Photo> photo = LoadBarePhoto(store, id);
  if (!photo || !photo->paths.empty()) return photo;
  // Entered labels come last, since they may overrule those in the files.
  const std::vector<Label> entered = std::exchange(photo->labels, {});
  DescribeFromFiles(*photo, FilesOfPhoto(store, id));
  photo->labels.append_range(entered);
  return photo->has_file ? photo : std::nullopt;
}

std::vector<PhotoId> ListPhotos(Store& store) {
  return store.Ids(
      "SELECT id FROM photos WHERE name IS NOT NULL OR EXISTS (SELECT 1 FROM files WHERE photo = id) ORDER BY id");
}

std::vector<PhotoId> ListOrphans(Store& store) {
  return store.Ids("SELECT id FROM photos WHERE name IS NULL AND NOT EXISTS (SELECT 1 FROM files WHERE photo = id)");
}

std::vector<PerceivedPhoto> ListPerceivedPhotos(Store& store) {
  std::vector<PerceivedPhoto> photos;
  Rows rows = store.Query(
      "SELECT id, hash, labels IS NOT NULL FROM photos INDEXED BY photos_by_hash WHERE hash IS NOT NULL "
      "AND EXISTS (SELECT 1 FROM perceptions WHERE perceptions.hash = photos.hash) "
      "AND EXISTS (SELECT 1 FROM files WHERE photo = id)");
  while (rows.Next()) photos.push_back({rows.Id(0), *rows.HashAt(1), rows.Integer(2) != 0});
  std::ranges::sort(photos, {}, &PerceivedPhoto::id);
  return photos;
}

std::vector<PhotoPath> ListPhotoPaths(Store& store, bool with_names) {
  return ReadPaths(
      store.Query("SELECT path, photo, 1 FROM files WHERE photo IS NOT NULL "
                  "UNION ALL SELECT name, id, 0 FROM photos WHERE ? AND name IS NOT NULL",
                  with_names));
}

std::vector<PhotoPath> ListPhotoNames(Store& store) {
  return ReadPaths(store.Query("SELECT name, id, 0 FROM photos WHERE name IS NOT NULL"));
}

std::vector<PhotoPath> PathsEndingIn(Store& store, std::string_view ending) {
  return ReadPaths(
      store.Query("SELECT path, photo, 1 FROM files WHERE photo IS NOT NULL AND substr(path, -length(?1)) = ?1 "
                  "UNION ALL SELECT name, id, 0 FROM photos WHERE name IS NOT NULL AND substr(name, -length(?1)) = ?1",
                  ending));
}

std::optional<PhotoId> PhotoWithHash(Store& store, Hash hash) {
  return FirstId(store.Query("SELECT id FROM photos WHERE hash = ?", hash));
}

std::optional<PhotoId> PhotoWithPath(Store& store, std::string_view absolute_path) {
  return FirstId(store.Query("SELECT photo FROM files WHERE path = ?", absolute_path));
}

std::optional<PhotoId> PhotoWithName(Store& store, std::string_view name) {
  return FirstId(store.Query("SELECT id FROM photos WHERE name = ?", name));
}

PhotoId AddPhoto(Store& store, Size size) { return Insert(store, std::nullopt, size, true, {}); }

PhotoId AddNamedPhoto(Store& store, std::string_view name, Size size, bool size_known, std::span<const Label> labels) {
  return Insert(store, name, size, size_known, labels);
}

void SetPhotoSize(Store& store, PhotoId id, Size size, bool size_known) {
  store.Run("UPDATE photos SET width = ?, height = ?, size_known = ? WHERE id = ?", size.width, size.height, size_known,
            id);
  MarkStale(store, id);
}

void SetPhotoHash(Store& store, PhotoId id, Hash hash) {
  store.Run("UPDATE photos SET hash = ? WHERE id = ?", hash, id);
  MarkStale(store, id);
}

int ReplaceLabels(Store& store, PhotoId id, std::string_view origin, std::span<const Label> labels) {
  Transaction transaction(store);
  std::vector<Label> all = LoadEnteredLabels(store, id);
  const auto removed = std::erase_if(all, [&](const Label& label) { return label.origin == origin; });
  for (const Label& label : labels) all.emplace_back(label).origin = origin;
  SetEnteredLabels(store, id, all);
  transaction.Commit();
  return static_cast<int>(removed);
}

std::vector<PhotoId> PhotosWithLabelsFrom(Store& store, std::string_view origin) {
  std::vector<PhotoId> ids;
  Rows rows = store.Query("SELECT id, labels FROM photos WHERE instr(labels, ?) > 0 ORDER BY id", Blob{origin});
  while (rows.Next()) {
    if (std::ranges::contains(DecodeLabels(rows.Bytes(1)), origin, &Label::origin)) ids.push_back(rows.Id(0));
  }
  return ids;
}

std::vector<Label> LoadEnteredLabels(Store& store, PhotoId id) {
  Rows row = store.Query("SELECT labels FROM photos WHERE id = ?", id);
  return row.Next() ? DecodeLabels(row.Bytes(0)) : std::vector<Label>();
}

void SetEnteredLabels(Store& store, PhotoId id, std::span<const Label> labels) {
  const std::string bytes = EncodeLabels(labels);
  if (store.Run("UPDATE photos SET labels = ?1 WHERE id = ?2 AND labels IS NOT ?1", NullIfEmpty(bytes), id) > 0) {
    MarkStale(store, id);
  }
}

void AddEnteredLabels(Store& store, PhotoId id, std::span<const Label> labels) {
  if (labels.empty()) return;
  std::vector<Label> all = LoadEnteredLabels(store, id);
  AddMissing(all, labels);
  SetEnteredLabels(store, id, all);
}

void JoinPhotos(Store& store, PhotoId kept, PhotoId duplicate) {
  AddEnteredLabels(store, kept, LoadEnteredLabels(store, duplicate));
  store.Run("UPDATE files SET photo = ? WHERE photo = ?", kept, duplicate);
  RemovePhoto(store, duplicate);
  MarkStale(store, kept);
}

void ClearPhotoName(Store& store, PhotoId id) { store.Run("UPDATE photos SET name = NULL WHERE id = ?", id); }

void RemovePhotoIfEmpty(Store& store, PhotoId id) {
  store.Run(
      "DELETE FROM photos WHERE id = ?1 AND hash IS NULL AND name IS NULL AND labels IS NULL "
      "AND NOT EXISTS (SELECT 1 FROM files WHERE photo = ?1)",
      id);
  MarkStale(store, id);
}

void RemovePhoto(Store& store, PhotoId id) {
  store.Run("DELETE FROM perceptions WHERE hash = (SELECT hash FROM photos WHERE id = ?)", id);
  store.Run("DELETE FROM files WHERE photo = ?", id);
  store.Run("DELETE FROM scenes WHERE photo = ?", id);
  store.Run("DELETE FROM photos WHERE id = ?", id);
  MarkStale(store, id);
}

}  // namespace wherein
