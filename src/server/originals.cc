#include "server/originals.h"

#include "wherein/base/error.h"
#include "wherein/library/photos.h"
#include "wherein/photo/header.h"

namespace wherein::server {

Path OriginalOf(const Photo& photo) {
  if (!photo.has_file) Fail<NotFoundError>("{} is known only from imported labels", photo.path());
  const std::optional<Path> file = ReachableFile(photo);
  if (!file) Fail<NotFoundError>("{} is offline; connect its drive", photo.path());
  try {
    // Since it was indexed, the path may have become a link to some other file.
    ReadHeader(FoundFile{.path = *file});
  } catch (const Error& unreadable) {
    throw NotFoundError(unreadable.what());
  }
  return *file;
}

}  // namespace wherein::server
