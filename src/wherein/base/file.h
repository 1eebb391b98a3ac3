#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace wherein {

using Path = std::filesystem::path;

// Whether `path` is `folder` or lies below it. Both are absolute, with no dots.
bool IsWithin(std::string_view path, std::string_view folder);

// "file:///a%20b" for the absolute path "/a b".
std::string FileUri(const Path& path);

std::string ReadFile(const Path& path);

// Makes the folders above `path`. For results, which can be written again.
void WriteFile(const Path& path, std::string_view bytes);

// After a crash or a full disk, `path` holds either what it held before or all of `bytes`.
void WriteFileDurably(const Path& path, std::string_view bytes);

// wherein's own folders under the user's data folder and cache folder.
Path UserDataFolder();
Path UserCacheFolder();

// The value of an environment variable that is set and not empty.
std::optional<std::string> Environment(const char* name);

// A whole file, read-only. It stays readable after the file is removed.
class MappedFile {
 public:
  explicit MappedFile(const Path& path);
  MappedFile(MappedFile&& other) noexcept;
  MappedFile& operator=(MappedFile&& other) noexcept;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

  // Lets the system take back the pages read so far. They are read again when touched.
  void Release() const;

 private:
  std::string_view bytes_;
};

// Held by one process and thread at a time, and released when its holder dies.
class FileLock {
 public:
  static FileLock Wait(const Path& path);
  static std::optional<FileLock> Try(const Path& path);

  FileLock(FileLock&& other) noexcept;
  FileLock& operator=(FileLock&& other) noexcept;
  ~FileLock();

 private:
  explicit FileLock(const Path& path);

  int descriptor_;
};

// A new folder that is removed, with its contents, when this goes.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace wherein
