#include "wherein/store/files.h"

#include <algorithm>
#include <ranges>

#include "wherein/store/encoding.h"
#include "wherein/store/scenes.h"

namespace wherein {
namespace {

// Rows of `SELECT * FROM files`.
std::vector<FileRecord> ReadFiles(Rows rows) {
  std::vector<FileRecord> files;
  while (rows.Next()) {
    files.push_back({.path = std::string(rows.Bytes(0)),
                     .photo = rows.IsNull(1) ? std::nullopt : std::optional(rows.Id(1)),
                     .stamp = *rows.HashAt(2),
                     .state = static_cast<FileState>(rows.Integer(3)),
                     .present = rows.Integer(4) != 0,
                     .keywords_ignored = rows.Integer(5) != 0,
                     .listed = DecodeMetadata(rows.Bytes(6)),
                     .metadata = DecodeMetadata(rows.Bytes(7)),
                     .labels = DecodeLabels(rows.Bytes(8)),
                     .problem = std::string(rows.Bytes(9))});
  }
  return files;
}

}  // namespace

std::optional<FileRecord> LoadFile(Store& store, std::string_view path) {
  std::vector<FileRecord> files = ReadFiles(store.Query("SELECT * FROM files WHERE path = ?", path));
  if (files.empty()) return std::nullopt;
  return std::move(files.front());
}

std::vector<FileRecord> FilesOfPhoto(Store& store, PhotoId id) {
  return ReadFiles(store.Query("SELECT * FROM files WHERE photo = ? ORDER BY path", id));
}

std::vector<FileRecord> SkippedFiles(Store& store) {
  return ReadFiles(
      store.Query("SELECT * FROM files INDEXED BY files_unread WHERE state != 1 AND state = ? ORDER BY path",
                  std::to_underlying(FileState::kSkipped)));
}

std::vector<FileSummary> FilesUnder(Store& store, std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  // '0' is the character after '/'. Encoded metadata starts with its number of keywords.
  Rows rows = store.Query(
      "SELECT path, stamp, state, present, keywords_ignored, "
      "listed, substr(listed, 1, 1) > x'00' OR substr(metadata, 1, 1) > x'00' FROM files "
      "WHERE path >= ?1 AND path < ?1 || '0' AND (path = ?1 OR path > ?1 || '/') ORDER BY path",
      path);
  std::vector<FileSummary> files;
  while (rows.Next()) {
    files.push_back({std::string(rows.Bytes(0)), *rows.HashAt(1), static_cast<FileState>(rows.Integer(2)),
                     rows.Integer(3) != 0, rows.Integer(4) != 0, DecodeMetadata(rows.Bytes(5)), rows.Integer(6) != 0});
  }
  return files;
}

std::vector<FileSummary> FilesUnder(Store& store, std::span<const Path> paths) {
  std::vector<FileSummary> files;
  for (const Path& path : paths) files.append_range(FilesUnder(store, path.native()) | std::views::as_rvalue);
  if (paths.size() == 1) return files;
  std::ranges::sort(files, {}, &FileSummary::path);
  files.erase(std::ranges::unique(files, {}, &FileSummary::path).begin(), files.end());
  return files;
}

bool HasFilesUnder(Store& store, std::string_view path) {
  if (path.ends_with('/')) path.remove_suffix(1);
  return store.Number("SELECT 1 FROM files WHERE path = ?1 OR (path > ?1 || '/' AND path < ?1 || '0')", path) != 0;
}

void SaveFile(Store& store, const FileRecord& file) {
  store.Run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", file.path, file.photo, file.stamp,
            std::to_underlying(file.state), file.present, file.keywords_ignored, Blob{EncodeMetadata(file.listed)},
            Blob{EncodeMetadata(file.metadata)}, Blob{EncodeLabels(file.labels)}, file.problem);
  if (file.photo) MarkStale(store, *file.photo);
}

void RemoveFile(Store& store, const FileRecord& file) {
  store.Run("DELETE FROM files WHERE path = ?", file.path);
  if (file.photo) MarkStale(store, *file.photo);
}

void SetFilePresent(Store& store, std::string_view path, bool present) {
  if (store.Run("UPDATE files SET present = ?1 WHERE path = ?2 AND present != ?1", present, path) == 0) return;
  const std::int64_t shared = store.Number(
      "SELECT photo FROM files WHERE photo = (SELECT photo FROM files WHERE path = ?1) AND path != ?1", path);
  if (shared != 0) MarkStale(store, static_cast<PhotoId>(shared));
}

void AddFolder(Store& store, std::string_view path) { store.Run("INSERT OR IGNORE INTO folders VALUES (?)", path); }

void RemoveFolder(Store& store, std::string_view path) { store.Run("DELETE FROM folders WHERE path = ?", path); }

std::vector<std::string> ListFolders(Store& store) {
  std::vector<std::string> folders;
  for (Rows rows = store.Query("SELECT path FROM folders ORDER BY path"); rows.Next();) {
    folders.emplace_back(rows.Bytes(0));
  }
  return folders;
}

}  // namespace wherein
