#include "wherein/library/index_catalogue.h"

#include <algorithm>
#include <ranges>

#include "wherein/base/parallel.h"
#include "wherein/library/index_adoption.h"
#include "wherein/library/index_identity.h"
#include "wherein/photo/header.h"
#include "wherein/store/files.h"
#include "wherein/store/photos.h"

namespace wherein {
namespace {

// Files to a transaction.
constexpr std::size_t kChunk = 500;

struct Change {
  const FoundFile* file;
  const Metadata* listed;  // Null if no table speaks of it.
  bool read_header;
  std::optional<PhotoHeader> header;
  std::string problem;
};

struct Plan {
  std::vector<Change> changes;
  std::vector<std::string> new_paths;
  std::vector<std::string> returned;  // Unchanged, but missing when last looked for.
  std::vector<std::string> unseen;    // Known, and not found now.
};

// Both lists are in order of path.
Plan Compare(std::span<const FoundFile> files, std::vector<FileSummary> known,
             std::span<const std::optional<Metadata>> listed, bool ignore_keywords) {
  Plan plan;
  auto next = known.begin();
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string& path = files[i].path.native();
    for (; next != known.end() && next->path < path; ++next) plan.unseen.push_back(std::move(next->path));
    const FileSummary* before = next != known.end() && next->path == path ? &*next++ : nullptr;
    const Metadata* row = !listed.empty() && listed[i] ? &*listed[i] : nullptr;
    if (before == nullptr) plan.new_paths.push_back(path);
    // A skipped file is tried again, since what kept it from being read may have been its permissions or its drive.
    const bool read = before == nullptr || before->stamp != files[i].stamp || before->state == FileState::kSkipped;
    if (read || before->keywords_ignored != ignore_keywords || (row != nullptr && *row != before->listed)) {
      plan.changes.push_back({&files[i], row, read});
    } else if (!before->present) {
      plan.returned.push_back(path);
    }
  }
  for (; next != known.end(); ++next) plan.unseen.push_back(std::move(next->path));
  return plan;
}

void Read(Change& change) {
  if (!change.read_header) return;
  try {
    change.header = ReadHeader(*change.file);
  } catch (const std::exception& error) {
    change.problem = error.what();
  }
}

// A RAW that was a photo of its own until its JPEG appeared.
void AbsorbCompanions(Store& store, const FoundFile& found, FileRecord& file) {
  for (const Path& path : found.companions) {
    const std::optional<FileRecord> companion = LoadFile(store, path.native());
    if (!companion) continue;
    Absorb(file.listed, companion->listed);
    RemoveFile(store, *companion);
    if (!companion->photo) continue;
    AddEnteredLabels(store, *file.photo, LoadEnteredLabels(store, *companion->photo));
    if (*companion->photo != *file.photo && FilesOfPhoto(store, *companion->photo).empty()) {
      RemovePhoto(store, *companion->photo);
    }
  }
}

void Record(Store& store, Change& change, bool ignore_keywords, const Adoptions& adoptions, IndexReport& report) {
  const std::string& path = change.file->path.native();
  FileRecord file = LoadFile(store, path).value_or(FileRecord{.path = path});
  report.changed += file.stamp != change.file->stamp ? 1 : 0;
  file.stamp = change.file->stamp;
  file.present = true;
  file.keywords_ignored = ignore_keywords;
  if (change.listed != nullptr) file.listed = *change.listed;
  if (change.read_header && !change.header) {
    SkipFile(store, std::move(file), change.problem);
    report.skipped.push_back({path, change.problem});
    return;
  }
  if (change.header) {
    file.state = FileState::kWaiting;
    file.problem.clear();
    file.metadata = std::move(change.header->metadata);
    file.labels = std::move(change.header->labels);
    if (!file.photo) file.photo = Adopt(store, adoptions, path, change.header->size);
    if (!file.photo) file.photo = AddPhoto(store, change.header->size);
    AbsorbCompanions(store, *change.file, file);
  }
  SaveFile(store, file);
}

// A file that is excluded, or in another shard, is unseen but still there.
std::vector<std::string> GoneFiles(std::vector<std::string> unseen, std::span<const Problem> problems) {
  std::erase_if(unseen, [&](const std::string& path) {
    const auto hides = [&](const Problem& problem) { return IsWithin(path, problem.path.native()); };
    return std::ranges::any_of(problems, hides) || !IsGone(path);
  });
  return unseen;
}

}  // namespace

void Catalogue(Library& library, const FoundFiles& found, std::span<const std::optional<Metadata>> listed,
               bool ignore_keywords, const Monitor& monitor, IndexReport& report) {
  const auto store = library.Connect();
  Plan plan = Compare(found.files, FilesUnder(*store, found.roots), listed, ignore_keywords);
  const std::vector<std::string> gone = GoneFiles(std::move(plan.unseen), found.problems);
  report.missing = gone.size();
  if (!gone.empty() || !plan.returned.empty()) {
    Transaction transaction(*store);
    for (const std::string& path : gone) SetFilePresent(*store, path, false);
    for (const std::string& path : plan.returned) SetFilePresent(*store, path, true);
    transaction.Commit();
  }

  const Adoptions adoptions = FindAdoptions(*store, plan.new_paths);
  std::size_t done = 0;
  for (const auto chunk : std::views::chunk(plan.changes, kChunk)) {
    monitor.ThrowIfStopping();
    ParallelFor(chunk.size(), [&](std::size_t i) { Read(chunk[i]); });
    Transaction transaction(*store);
    for (Change& change : chunk) {
      Record(*store, change, ignore_keywords, adoptions, report);
      if (!change.header) continue;
      for (const Problem& problem : change.header->problems) {
        monitor.Remark(Format("Some metadata of {} was not read: {}", problem.path.string(), problem.reason));
      }
      change.header.reset();
    }
    transaction.Commit();
    monitor.Report("Reading keywords", done += chunk.size(), plan.changes.size());
  }
}

}  // namespace wherein
