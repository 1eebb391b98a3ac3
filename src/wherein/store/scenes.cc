#include "wherein/store/scenes.h"

#include "wherein/base/error.h"
#include "wherein/store/encoding.h"

namespace wherein {

std::optional<Scene> LoadStoredScene(Store& store, PhotoId id) {
  Rows row = store.Query("SELECT data FROM scenes WHERE photo = ?", id);
  if (!row.Next()) return std::nullopt;
  try {
    return DecodeScene(row.Bytes(0));
  } catch (const DamagedError&) {
    return std::nullopt;
  }
}

Scene LoadScene(Store& store, const Photo& photo) {
  std::optional<Scene> scene = photo.hash ? LoadStoredScene(store, photo.id) : std::nullopt;
  return scene ? std::move(*scene) : SceneWithoutPixels(photo);
}

void SaveScene(Store& store, PhotoId id, const Scene& scene) {
  store.Run("INSERT OR REPLACE INTO scenes VALUES (?, ?)", id, Blob{EncodeScene(scene)});
}

void RemoveScene(Store& store, PhotoId id) { store.Run("DELETE FROM scenes WHERE photo = ?", id); }

void MarkStale(Store& store, PhotoId id) { store.Run("INSERT OR REPLACE INTO stale VALUES (?, random())", id); }

void MarkPerceivedPhotosStale(Store& store) {
  store.Run("INSERT OR REPLACE INTO stale SELECT id, random() FROM photos WHERE hash IS NOT NULL");
}

std::vector<StalePhoto> ListStale(Store& store) {
  std::vector<StalePhoto> photos;
  for (Rows rows = store.Query("SELECT photo, ticket FROM stale ORDER BY photo"); rows.Next();) {
    photos.push_back({rows.Id(0), rows.Integer(1)});
  }
  return photos;
}

std::vector<PhotoId> ListStalePerceivedPhotos(Store& store) {
  return store.Ids(
      "SELECT id FROM stale CROSS JOIN photos ON id = stale.photo WHERE hash IS NOT NULL "
      "AND EXISTS (SELECT 1 FROM perceptions WHERE perceptions.hash = photos.hash) "
      "AND EXISTS (SELECT 1 FROM files WHERE files.photo = id) ORDER BY stale.photo");
}

std::optional<StalePhoto> FindStale(Store& store, PhotoId id) {
  Rows row = store.Query("SELECT ticket FROM stale WHERE photo = ?", id);
  if (!row.Next()) return std::nullopt;
  return StalePhoto{id, row.Integer(0)};
}

bool ClearStale(Store& store, const StalePhoto& photo) {
  return store.Run("DELETE FROM stale WHERE photo = ? AND ticket = ?", photo.id, photo.ticket) > 0;
}

}  // namespace wherein
