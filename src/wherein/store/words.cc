#include "wherein/store/words.h"

namespace wherein {

std::vector<WordSetting> LoadWordSettings(Store& store) {
  std::vector<WordSetting> settings;
  for (Rows rows = store.Query("SELECT * FROM word_settings ORDER BY word"); rows.Next();) {
    settings.push_back({.word = std::string(rows.Bytes(0)),
                        .kind = rows.IsNull(1) ? std::nullopt : std::optional(static_cast<WordKind>(rows.Integer(1))),
                        .same_as = std::string(rows.Bytes(2)),
                        .description = std::string(rows.Bytes(3))});
  }
  return settings;
}

void SaveWordSetting(Store& store, const WordSetting& setting) {
  if (setting == WordSetting{.word = setting.word}) {
    store.Run("DELETE FROM word_settings WHERE word = ?", setting.word);
    return;
  }
  store.Run("INSERT OR REPLACE INTO word_settings VALUES (?, ?, ?, ?)", setting.word,
            setting.kind.transform(std::to_underlying<WordKind>), setting.same_as, setting.description);
}

std::optional<std::string> LoadEmbedding(Store& store, std::string_view text) {
  return store.Value("SELECT vector FROM embeddings WHERE text = ?", text);
}

void SaveEmbedding(Store& store, std::string_view text, std::string_view encoded) {
  store.Run("INSERT OR REPLACE INTO embeddings VALUES (?, ?)", text, Blob{encoded});
}

}  // namespace wherein
