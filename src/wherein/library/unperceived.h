#pragma once

#include <span>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"

namespace wherein {

class Library;

// The photos at or under `paths` that `index` would have to read: the work to share among machines. In order of path.
std::vector<Path> FindUnperceived(Library& library, std::span<const Path> paths, std::span<const std::string> excludes,
                                  const Monitor& monitor = {});

}  // namespace wherein
