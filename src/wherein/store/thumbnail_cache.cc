#include "wherein/store/thumbnail_cache.h"

#include "wherein/base/error.h"

namespace wherein {
namespace {

std::int64_t UsedBytes(Store& store) {
  return store.Number(
      "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, "
      "pragma_page_size");
}

}  // namespace

template <typename Work>
void ThumbnailCache::Use(Work work) {
  const std::scoped_lock lock(mutex_);
  try {
    if (!store_) {
      auto store = std::make_unique<Store>(file_);
      store->RunScript(
          "PRAGMA synchronous = NORMAL; CREATE TABLE IF NOT EXISTS thumbnails (hash BLOB UNIQUE, jpeg BLOB NOT NULL)");
      store_ = std::move(store);
    }
    work(*store_);
  } catch (const DamagedError&) {
    store_.reset();
    std::error_code ignored;
    for (const char* suffix : {"", "-wal", "-shm"}) std::filesystem::remove(file_.string() + suffix, ignored);
  } catch (const Error&) {
    store_.reset();
  }
}

std::optional<std::string> ThumbnailCache::Find(Hash picture) {
  std::optional<std::string> jpeg;
  Use([&](Store& store) { jpeg = store.Value("SELECT jpeg FROM thumbnails WHERE hash = ?", picture); });
  return jpeg;
}

void ThumbnailCache::Save(Hash picture, std::string_view jpeg) {
  Use([&](Store& store) {
    Transaction transaction(store);
    store.Run("INSERT OR REPLACE INTO thumbnails VALUES (?, ?)", picture, Blob{jpeg});
    while (UsedBytes(store) > most_bytes_) {
      if (store.Run("DELETE FROM thumbnails WHERE rowid = (SELECT min(rowid) FROM thumbnails)") == 0) break;
    }
    transaction.Commit();
  });
}

void ThumbnailCache::Remove(Hash picture) {
  Use([&](Store& store) { store.Run("DELETE FROM thumbnails WHERE hash = ?", picture); });
}

}  // namespace wherein
