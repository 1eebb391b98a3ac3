#include "wherein/library/prune.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <ranges>

#include "wherein/library/index_identity.h"
#include "wherein/library/index_lock.h"
#include "wherein/library/offline.h"
#include "wherein/library/refresh.h"
#include "wherein/library/thumbnails.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

// Rows to a transaction.
constexpr std::size_t kChunk = 1000;

void ForgetPhotoWithoutFiles(Library& library, Store& store, PhotoId id) {
  const std::optional<Photo> photo = LoadBarePhoto(store, id);
  if (!photo || !FilesOfPhoto(store, id).empty()) return;
  if (photo->hash) ForgetThumbnail(library, *photo->hash);
  RemovePhoto(store, id);
}

}  // namespace

PrunePlan PlanPrune(Library& library, const PruneOptions& options) {
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  const auto named = options.paths | std::views::transform(CanonicalPath) | std::ranges::to<std::vector>();
  const std::vector<FileSummary> files = named.empty() ? FilesUnder(*store, "") : FilesUnder(*store, named);
  PrunePlan plan;
  if (named.empty()) {
    plan.kept_offline = FindOfflineFolders(files, ListFolders(*store));
    plan.photos = ListOrphans(*store);
  }
  std::map<PhotoId, std::size_t> gone_files;
  for (const FileSummary& file : files) {
    const auto holds = [&](const OfflineFolder& folder) { return IsWithin(file.path, folder.path.native()); };
    if (std::ranges::any_of(plan.kept_offline, holds) || !IsGone(file.path)) continue;
    plan.files.push_back(file.path);
    if (const auto photo = PhotoWithPath(*store, file.path)) ++gone_files[*photo];
  }
  for (const auto& [photo, gone] : gone_files) {
    if (gone == FilesOfPhoto(*store, photo).size()) plan.photos.push_back(photo);
  }
  for (const PhotoId photo : plan.photos) plan.labels += LoadEnteredLabels(*store, photo).size();
  return plan;
}

void Prune(Library& library, const PrunePlan& plan, const Monitor& monitor) {
  const FileLock lock = LockForIndexing(library);
  const auto store = library.Connect();
  for (const auto chunk : std::views::chunk(plan.files, kChunk)) {
    Transaction transaction(*store);
    for (const std::string& path : chunk) {
      if (const auto file = LoadFile(*store, path); file && IsGone(path)) RemoveFile(*store, *file);
    }
    transaction.Commit();
  }
  for (const auto chunk : std::views::chunk(plan.photos, kChunk)) {
    Transaction transaction(*store);
    for (const PhotoId photo : chunk) ForgetPhotoWithoutFiles(library, *store, photo);
    transaction.Commit();
  }
  for (const std::string& folder : ListFolders(*store)) {
    if (!HasFilesUnder(*store, folder)) RemoveFolder(*store, folder);
  }
  Refresh(library, monitor);
  store->ReleaseFreeSpace();
}

Json ToJson(const PrunePlan& plan) {
  return {{"files", plan.files},
          {"photos", plan.photos.size()},
          {"labels", plan.labels},
          {"kept_offline", ToJsonArray(plan.kept_offline)}};
}

}  // namespace wherein
