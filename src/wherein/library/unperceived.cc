#include "wherein/library/unperceived.h"

#include "wherein/library/library.h"
#include "wherein/photo/find.h"
#include "wherein/store/files.h"

namespace wherein {

std::vector<Path> FindUnperceived(Library& library, std::span<const Path> paths, std::span<const std::string> excludes,
                                  const Monitor& monitor) {
  FoundFiles found = FindPhotos(paths, excludes, monitor);
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  std::vector<Path> unperceived;
  for (FoundFile& file : found.files) {
    const std::optional<FileRecord> known = LoadFile(*store, file.path.native());
    if (!known || known->stamp != file.stamp || known->state == FileState::kWaiting) {
      unperceived.push_back(std::move(file.path));
    }
  }
  return unperceived;
}

}  // namespace wherein
