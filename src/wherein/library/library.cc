#include "wherein/library/library.h"

#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "wherein/base/error.h"
#include "wherein/store/local_disk.h"
#include "wherein/store/schema.h"
#include "wherein/store/store.h"

namespace wherein {

struct Library::Shared {
  std::mutex connection_mutex;
  std::vector<std::unique_ptr<Store>> idle;
  std::map<std::thread::id, std::weak_ptr<Store>> lent;

  std::mutex cache_mutex;
  std::map<std::type_index, std::shared_ptr<void>> caches;
};

Path DefaultLibraryFolder() {
  const auto named = Environment("WHEREIN_LIBRARY");
  return named ? Path(*named) : UserDataFolder() / "library";
}

Path DatabaseFile(const Path& folder) { return folder / "library.db"; }

Library::Library(const LibraryOptions& options) : options_(options), shared_(std::make_unique<Shared>()) {
  const Path named = options.folder.empty() ? DefaultLibraryFolder() : options.folder;
  options_.folder = std::filesystem::weakly_canonical(std::filesystem::absolute(named));
  RequireLocalDisk(folder());
  std::error_code error;
  if (!std::filesystem::exists(DatabaseFile(folder()), error)) {
    if (!options.create) {
      Fail<NotFoundError>(
          "there is no library in {}. Make one with `wherein index FOLDER`, or name yours with --library",
          folder().string());
    }
    std::filesystem::create_directories(folder(), error);
    if (error) Fail("cannot make the library folder {}: {}", folder().string(), error.message());
  }
  PrepareSchema(*Connect(), folder());
}

Library::~Library() = default;

std::shared_ptr<Store> Library::Connect() {
  const std::thread::id thread = std::this_thread::get_id();
  std::unique_ptr<Store> store;
  {
    const std::scoped_lock lock(shared_->connection_mutex);
    if (auto held = shared_->lent[thread].lock()) return held;
    if (!shared_->idle.empty()) {
      store = std::move(shared_->idle.back());
      shared_->idle.pop_back();
    }
  }
  if (!store) store = std::make_unique<Store>(DatabaseFile(folder()));
  std::shared_ptr<Store> lease(store.release(), [shared = shared_.get(), thread](Store* returned) {
    const std::scoped_lock lock(shared->connection_mutex);
    shared->idle.emplace_back(returned);
    if (shared->lent[thread].expired()) shared->lent.erase(thread);
  });
  const std::scoped_lock lock(shared_->connection_mutex);
  shared_->lent[thread] = lease;
  return lease;
}

void* Library::FindCache(std::type_index type, std::shared_ptr<void> (*make)()) {
  const std::scoped_lock lock(shared_->cache_mutex);
  std::shared_ptr<void>& cache = shared_->caches[type];
  if (!cache) cache = make();
  return cache.get();
}

}  // namespace wherein
