#pragma once

#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "wherein/base/file.h"

namespace wherein {

// Where an export goes. Files are written aside and moved in by Commit, so a failed export changes nothing. A hidden
// list of what was written lets a later export replace exactly those files, and no other.
class ExportFolder {
 public:
  // With `replaces_all`, files of the earlier export that this one does not write are removed.
  ExportFolder(Path folder, std::string_view format, bool replaces_all);
  ExportFolder(const ExportFolder&) = delete;
  ExportFolder& operator=(const ExportFolder&) = delete;
  ~ExportFolder();

  // `name` is relative. Both throw if it is taken by a file that we did not write. Thread-safe.
  void Write(const std::string& name, std::string_view bytes);
  void Append(const std::string& name, std::string_view bytes);

  void Commit();

  const Path& path() const { return folder_; }

 private:
  bool IsOurs(const std::string& name) const;
  [[noreturn]] void Refuse(const std::string& name) const;

  Path folder_;
  Path list_;
  Path draft_;
  std::optional<FileLock> draft_lock_;
  bool replaces_all_;
  bool made_folder_;
  std::multimap<std::string, std::string> earlier_;  // From a name to the hash of its bytes.
  std::mutex mutex_;
  std::map<std::string, std::string> written_;
  std::map<std::string, std::ofstream> growing_;
};

// One name for a file or folder, on any system: what would mean something else is written as %2F and the like.
std::string SafeFileName(std::string_view text);

}  // namespace wherein
