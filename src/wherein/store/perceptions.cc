#include "wherein/store/perceptions.h"

#include "wherein/store/files.h"

namespace wherein {

void SavePerception(Store& store, Hash picture, std::string_view version, std::string_view encoded) {
  store.Run("INSERT OR REPLACE INTO perceptions VALUES (?, ?, ?)", picture, version, Blob{encoded});
}

std::optional<std::string> LoadEncodedPerception(Store& store, Hash picture) {
  return store.Value("SELECT data FROM perceptions WHERE hash = ?", picture);
}

std::size_t CountPerceptions(Store& store) { return store.Number("SELECT count(*) FROM perceptions"); }

bool HasPerception(Store& store, Hash picture) {
  return store.Number("SELECT 1 FROM perceptions WHERE hash = ?", picture) != 0;
}

std::optional<std::string> StoredPerceptionVersion(Store& store, Hash picture) {
  return store.Value("SELECT version FROM perceptions WHERE hash = ?", picture);
}

void DiscardPerception(Store& store, Hash picture) {
  store.Run("DELETE FROM perceptions WHERE hash = ?", picture);
  store.Run("UPDATE files SET state = ? WHERE photo = (SELECT id FROM photos WHERE hash = ?)",
            std::to_underlying(FileState::kWaiting), picture);
}

}  // namespace wherein
