#pragma once

#include <span>
#include <string>
#include <vector>

#include "wherein/exchange/export_format.h"

namespace wherein {

// For each path, a relative name without an extension that no other has in any letter case, and that cannot lead out
// of the export's folder. Subfolders count from the deepest folder that holds the paths and their `indexed_folders`.
std::vector<std::string> ExportStems(std::span<const std::string> paths, std::span<const std::string> indexed_folders,
                                     ExportFormat format);

}  // namespace wherein
