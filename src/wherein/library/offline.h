#pragma once

#include <span>
#include <string>
#include <vector>

#include "wherein/library/status.h"
#include "wherein/store/files.h"

namespace wherein {

// The topmost folders that are not there now, within those that were indexed, in order. An indexed folder that is
// empty counts too, since that is how an unmounted drive looks.
std::vector<OfflineFolder> FindOfflineFolders(std::span<const FileSummary> files, std::span<const std::string> indexed);

}  // namespace wherein
