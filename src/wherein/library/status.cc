#include "wherein/library/status.h"

#include <nlohmann/json.hpp>

#include "wherein/base/error.h"
#include "wherein/library/index_lock.h"
#include "wherein/library/offline.h"
#include "wherein/store/counts.h"
#include "wherein/store/schema.h"
#include "wherein/store/thumbnail_cache.h"

namespace wherein {
namespace {

void MeasureFolder(Status& status) {
  const std::string thumbnails = ThumbnailCache::FileIn(status.library);
  std::error_code error;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(status.library, error)) {
    const std::uintmax_t size = entry.file_size(error);
    if (!error) (entry.path().native().starts_with(thumbnails) ? status.thumbnail_bytes : status.bytes) += size;
  }
}

}  // namespace

Status GetStatus(Library& library) {
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  const StoreCounts counts = CountContents(*store);
  const std::vector<std::string> folders = ListFolders(*store);
  Status status{.library = library.folder(),
                .format = kFormatVersion,
                .indexing = IsIndexing(library),
                .photos = counts.photos,
                .with_keywords = counts.with_keywords,
                .perceived = counts.perceived,
                .waiting = counts.waiting,
                .unaligned = counts.stale,
                .without_files = counts.without_files,
                .files = counts.files,
                .missing = counts.missing,
                .folders = {folders.begin(), folders.end()},
                .offline = FindOfflineFolders(FilesUnder(*store, ""), folders)};
  for (const FileRecord& file : SkippedFiles(*store)) status.skipped.push_back({file.path, file.problem});
  MeasureFolder(status);
  return status;
}

std::string Describe(const Problem& problem) {
  if (problem.reason.contains(problem.path.native())) return problem.reason;
  return Format("{}: {}", problem.path.native(), problem.reason);
}

Json ToJson(const Status& status) {
  return {{"library", status.library.native()},
          {"format", status.format},
          {"indexing", status.indexing},
          {"photos", status.photos},
          {"with_keywords", status.with_keywords},
          {"perceived", status.perceived},
          {"waiting", status.waiting},
          {"unaligned", status.unaligned},
          {"without_files", status.without_files},
          {"files", status.files},
          {"missing", status.missing},
          {"bytes", status.bytes},
          {"thumbnail_bytes", status.thumbnail_bytes},
          {"folders", status.folders},
          {"offline", ToJsonArray(status.offline)},
          {"skipped", ToJsonArray(status.skipped)}};
}

Json ToJson(const OfflineFolder& folder) { return {{"path", folder.path.native()}, {"files", folder.files}}; }

Json ToJson(const Problem& problem) { return {{"path", problem.path.native()}, {"reason", problem.reason}}; }

}  // namespace wherein
