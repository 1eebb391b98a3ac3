#include "wherein/library/merge.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "wherein/library/index_identity.h"
#include "wherein/library/index_lock.h"
#include "wherein/library/refresh.h"
#include "wherein/photo/find.h"
#include "wherein/store/perceptions.h"
#include "wherein/store/photos.h"
#include "wherein/store/schema.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

// Photos to a transaction.
constexpr std::size_t kChunk = 400;

// A file that has been read beats one that has not; of two different versions of it, the one being merged wins.
bool Supersedes(FileRecord incoming, const std::optional<FileRecord>& own) {
  if (!own) return true;
  if (own->state == FileState::kRead && incoming.state != FileState::kRead) return false;
  incoming.photo = own->photo;
  incoming.present = own->present;
  if (incoming.listed == Metadata()) incoming.listed = own->listed;
  return incoming != *own;
}

// `source` is the file's photo in the other library. Returns its photo here, unless it is another picture here.
std::optional<PhotoId> MergeFile(Store& store, FileRecord file, const std::optional<Photo>& source,
                                 MergeReport& report) {
  const std::optional<FileRecord> own = LoadFile(store, file.path);
  if (!Supersedes(file, own)) return source && source->hash ? PhotoWithHash(store, *source->hash) : own->photo;
  ++report.files;
  file.photo = own ? own->photo : std::nullopt;
  if (own && file.listed == Metadata()) file.listed = own->listed;
  if (!source) {
    SkipFile(store, file, file.problem);
    return std::nullopt;
  }
  if (source->hash) {
    file.photo = PlaceFile(store, file, *source->hash, source->size);
  } else if (!file.photo) {
    file.photo = AddPhoto(store, source->size);
  }
  SaveFile(store, file);
  return file.photo;
}

void MergePhoto(Store& store, Store& other, PhotoId id, MergeReport& report) {
  const std::optional<Photo> source = LoadBarePhoto(other, id);
  std::optional<PhotoId> own;
  if (!source->paths.empty()) {
    own = PhotoWithName(store, source->path());
    if (!own) own = AddNamedPhoto(store, source->path(), source->size, source->size_known, {});
  }
  for (FileRecord& file : FilesOfPhoto(other, id)) own = MergeFile(store, std::move(file), source, report);
  if (!own) return;
  AddEnteredLabels(store, *own, source->labels);
  if (!source->hash || HasPerception(store, *source->hash)) return;
  if (const auto encoded = LoadEncodedPerception(other, *source->hash)) {
    SavePerception(store, *source->hash, *StoredPerceptionVersion(other, *source->hash), *encoded);
    ++report.perceptions;
  }
}

void MergeSettings(Store& store, Store& other, MergeReport& report) {
  Transaction transaction(store);
  for (const std::string& folder : ListFolders(other)) AddFolder(store, folder);
  for (FileRecord& file : SkippedFiles(other)) {
    if (!file.photo) MergeFile(store, std::move(file), std::nullopt, report);
  }
  const std::vector<WordSetting> own = LoadWordSettings(store);
  for (const WordSetting& setting : LoadWordSettings(other)) {
    if (!std::ranges::binary_search(own, setting.word, {}, &WordSetting::word)) SaveWordSetting(store, setting);
  }
  transaction.Commit();
}

std::unique_ptr<Store> OpenOther(const Library& library, const Path& folder) {
  const Path file = CanonicalPath(DatabaseFile(folder));
  if (IsGone(file)) Fail("there is no library in {}", folder.string());
  if (file == DatabaseFile(library.folder())) Fail<UsageError>("{} cannot be merged into itself", folder.string());
  return OpenToRead(file);
}

}  // namespace

MergeReport Merge(Library& library, const MergeOptions& options, const Monitor& monitor) {
  // All are checked before any is merged.
  for (const Path& folder : options.libraries) OpenOther(library, folder);
  const FileLock lock = LockForIndexing(library);
  const auto store = library.Connect();
  MergeReport report;
  for (const Path& folder : options.libraries) {
    const std::unique_ptr<Store> other = OpenOther(library, folder);
    const Snapshot snapshot(*other);
    const std::vector<PhotoId> photos = ListPhotos(*other);
    std::size_t done = 0;
    for (const auto chunk : std::views::chunk(photos, kChunk)) {
      monitor.ThrowIfStopping();
      Transaction transaction(*store);
      for (const PhotoId id : chunk) MergePhoto(*store, *other, id, report);
      transaction.Commit();
      monitor.Report(Format("Merging {}", folder.string()), done += chunk.size(), photos.size());
    }
    MergeSettings(*store, *other, report);
  }
  if (options.align) report.refreshed = Refresh(library, monitor, /*realign=*/report.perceptions > 0);
  return report;
}

Json ToJson(const MergeReport& report) {
  return {{"files", report.files}, {"perceptions", report.perceptions}, {"refreshed", report.refreshed}};
}

}  // namespace wherein
