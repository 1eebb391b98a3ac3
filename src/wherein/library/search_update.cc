#include "wherein/library/search_update.h"

#include <mutex>
#include <set>

#include "wherein/library/search_view.h"
#include "wherein/store/state.h"

namespace wherein {

struct SearchUpdate::Pending {
  Library& library;
  std::mutex mutex;
  SegmentBuilder added;
  std::set<PhotoId> removed;
  bool published = false;
};

SearchUpdate::SearchUpdate(Library& library) : pending_(std::make_unique<Pending>(library)) {}

// Files that the last Publish replaced, or wrote in vain, can go only once its transaction is over.
SearchUpdate::~SearchUpdate() {
  if (!pending_->published) return;
  try {
    const auto store = pending_->library.Connect();
    if (store->InTransaction()) return;
    const Transaction keeps_writers_out(*store);
    const Path folder = SearchFolder(pending_->library);
    const auto manifest = LoadState(*store, kManifestKey);
    SweepIndexFolder(folder, manifest ? OpenIndex(folder, *manifest) : SearchIndex{});
  } catch (const Error&) {
    return;  // The next update sweeps.
  }
}

void SearchUpdate::Put(const Photo& photo, const Scene& scene, const Perception* perception) {
  const Document document = MakeDocument(photo, scene, perception);
  const std::scoped_lock lock(pending_->mutex);
  pending_->added.Add(document);
}

void SearchUpdate::Remove(PhotoId photo) {
  const std::scoped_lock lock(pending_->mutex);
  pending_->added.Withdraw(photo);
  pending_->removed.insert(photo);
}

void SearchUpdate::Withdraw(PhotoId photo) {
  const std::scoped_lock lock(pending_->mutex);
  pending_->added.Withdraw(photo);
  pending_->removed.erase(photo);
}

void SearchUpdate::Publish(Store& store) {
  Check(store.InTransaction(), "a transaction around a change of the search index");
  const std::scoped_lock lock(pending_->mutex);
  const Path folder = SearchFolder(pending_->library);
  const std::vector<PhotoId> removed(pending_->removed.begin(), pending_->removed.end());
  pending_->published = true;
  SearchIndex index;
  try {
    const auto manifest = LoadState(store, kManifestKey);
    // Files with no manifest mean that it was lost, and with it the photos that this update does not have.
    std::error_code missing;
    index = manifest ? OpenIndex(folder, *manifest)
                     : SearchIndex{.complete = std::filesystem::is_empty(folder, missing) || missing};
    SweepIndexFolder(folder, index);
    index = ChangeIndex(folder, std::move(index), pending_->added, removed);
  } catch (const DamagedError&) {
    // The next search makes it again from the store, which has these changes too.
    index = {.complete = false};
  }
  SaveState(store, kManifestKey, ManifestOf(index));
  pending_->added = {};
  pending_->removed.clear();
}

}  // namespace wherein
