#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/file.h"

namespace wherein {

struct NameMatch {
  std::optional<std::size_t> path;  // Its place among the paths.
  std::size_t rivals = 0;           // How many paths the name fits equally, when that is why it has none.
};

// Finds the file that each name in someone's table means. A name is tried from `folder`, then from the folder that
// holds all the paths, then as the end of a path. It may differ in letter case and in the form of accents, use
// backslashes, lack its extension, or be an absolute path from another machine. `paths` are absolute.
std::vector<NameMatch> MatchNames(std::span<const std::string> names, const Path& folder,
                                  std::span<const std::string> paths);

// The deepest folder above all of the paths, with its final slash. Empty if they share none.
std::string_view CommonFolder(std::span<const std::string> paths);

// Without a photo's extension.
std::string_view PhotoStem(std::string_view name);

}  // namespace wherein
