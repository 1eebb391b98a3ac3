#include "wherein/library/index_lock.h"

#include <chrono>
#include <thread>

#include "wherein/base/error.h"

namespace wherein {
namespace {

std::optional<FileLock> TryToLock(const Library& library) {
  // IsIndexing holds the lock for an instant, so one refusal proves nothing.
  for (int tries = 0; tries < 10; ++tries) {
    if (auto lock = FileLock::Try(library.folder() / "index.lock")) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  return std::nullopt;
}

}  // namespace

FileLock LockForIndexing(const Library& library) {
  std::optional<FileLock> lock = TryToLock(library);
  if (!lock) {
    Fail(
        "another `wherein index`, `merge` or `prune` is already running on {}. Wait for it or stop it; searching and "
        "correcting work meanwhile",
        library.folder().string());
  }
  return std::move(*lock);
}

bool IsIndexing(const Library& library) { return !TryToLock(library); }

}  // namespace wherein
