#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/model/label.h"
#include "wherein/model/metadata.h"
#include "wherein/store/store.h"

namespace wherein {

// Stored by number: add new states at the end.
enum class FileState : std::uint8_t {
  kWaiting,  // Its metadata is read, and its picture not yet.
  kRead,     // Its picture is its photo's.
  kSkipped,  // It could not be read.
};

// What the library knows of one file.
struct FileRecord {
  std::string path;
  std::optional<PhotoId> photo;
  Hash stamp;  // Changes when the file or a sidecar does.
  FileState state = FileState::kWaiting;
  bool present = true;  // When last looked for.
  bool keywords_ignored = false;
  Metadata listed;  // From a keyword table.
  Metadata metadata;
  std::vector<Label> labels;
  std::string problem;  // Why it was skipped.

  bool operator==(const FileRecord&) const = default;
};

// Enough to tell whether a file needs any work.
struct FileSummary {
  std::string path;
  Hash stamp;
  FileState state;
  bool present;
  bool keywords_ignored;
  Metadata listed;
  bool has_keywords;
};

std::optional<FileRecord> LoadFile(Store& store, std::string_view path);

// In order of path.
std::vector<FileRecord> FilesOfPhoto(Store& store, PhotoId id);
std::vector<FileRecord> SkippedFiles(Store& store);

// The file `path`, or all below the folder `path`, in byte order. An empty path lists every file.
std::vector<FileSummary> FilesUnder(Store& store, std::string_view path);
std::vector<FileSummary> FilesUnder(Store& store, std::span<const Path> paths);
bool HasFilesUnder(Store& store, std::string_view path);

// Marks the file's photo stale.
void SaveFile(Store& store, const FileRecord& file);
void RemoveFile(Store& store, const FileRecord& file);

// Marks the photo stale only if it has other files: an unplugged drive changes no scene.
void SetFilePresent(Store& store, std::string_view path, bool present);

// The paths that have been given to `index`.
void AddFolder(Store& store, std::string_view path);
void RemoveFolder(Store& store, std::string_view path);
std::vector<std::string> ListFolders(Store& store);

}  // namespace wherein
