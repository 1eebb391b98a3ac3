#pragma once

#include "wherein/base/file.h"
#include "wherein/model/photo.h"

namespace wherein::server {

// The file to hand out for a photo. Throws NotFoundError if it is offline, or is no longer a picture.
Path OriginalOf(const Photo& photo);

}  // namespace wherein::server
