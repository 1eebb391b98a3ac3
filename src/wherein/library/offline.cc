#include "wherein/library/offline.h"

#include <algorithm>
#include <map>

#include "wherein/library/index_identity.h"

namespace wherein {
namespace {

std::optional<Path> OfflineFolderAbove(Path folder, std::span<const std::string> indexed) {
  std::optional<Path> offline;
  for (; IsGone(folder); folder = folder.parent_path()) {
    offline = folder;
    if (std::ranges::contains(indexed, folder.native())) return offline;
  }
  std::error_code unreachable;
  const bool unmounted =
      std::ranges::contains(indexed, folder.native()) && std::filesystem::is_empty(folder, unreachable);
  return unmounted ? folder : offline;
}

}  // namespace

std::vector<OfflineFolder> FindOfflineFolders(std::span<const FileSummary> files,
                                              std::span<const std::string> indexed) {
  std::map<std::string_view, std::size_t> files_in;
  for (const FileSummary& file : files) {
    ++files_in[std::string_view(file.path).substr(0, std::max<std::size_t>(file.path.rfind('/'), 1))];
  }
  std::map<Path, std::size_t> offline;
  for (const auto& [folder, count] : files_in) {
    if (const auto top = OfflineFolderAbove(folder, indexed)) offline[*top] += count;
  }
  std::vector<OfflineFolder> folders;
  folders.reserve(offline.size());
  for (const auto& [path, count] : offline) folders.push_back({path, count});
  return folders;
}

}  // namespace wherein
