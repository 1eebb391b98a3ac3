#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "wherein/store/store.h"

namespace wherein {

// Small JPEGs in a database of their own, which may be deleted at any time. The oldest go when it is full. A cache
// that fails is an empty one: nothing here throws. Safe to share between threads.
class ThumbnailCache {
 public:
  static Path FileIn(const Path& library_folder) { return library_folder / "thumbnails.db"; }

  ThumbnailCache(Path file, std::int64_t most_bytes) : file_(std::move(file)), most_bytes_(most_bytes) {}

  std::optional<std::string> Find(Hash picture);
  void Save(Hash picture, std::string_view jpeg);
  void Remove(Hash picture);

 private:
  template <typename Work>
  void Use(Work work);

  Path file_;
  std::int64_t most_bytes_;
  std::mutex mutex_;
  std::unique_ptr<Store> store_;
};

}  // namespace wherein
