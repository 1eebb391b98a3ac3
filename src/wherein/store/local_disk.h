#pragma once

#include <string_view>

#include "wherein/base/file.h"

namespace wherein {

bool IsNetworkFileSystem(std::string_view type);

// Throws, with advice, if `folder` is or would be on a network share, where SQLite's WAL loses data.
void RequireLocalDisk(const Path& folder);

}  // namespace wherein
