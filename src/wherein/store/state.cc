#include "wherein/store/state.h"

namespace wherein {

std::optional<std::string> LoadState(Store& store, std::string_view key) {
  return store.Value("SELECT value FROM state WHERE key = ?", key);
}

void SaveState(Store& store, std::string_view key, std::string_view value) {
  store.Run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, Blob{value});
}

void RemoveState(Store& store, std::string_view key) { store.Run("DELETE FROM state WHERE key = ?", key); }

std::vector<std::string> ListStateKeys(Store& store, std::string_view prefix) {
  std::vector<std::string> keys;
  Rows rows = store.Query("SELECT key FROM state WHERE key >= ? ORDER BY key", prefix);
  while (rows.Next() && rows.Bytes(0).starts_with(prefix)) keys.emplace_back(rows.Bytes(0));
  return keys;
}

}  // namespace wherein
