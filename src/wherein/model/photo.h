#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/ids.h"
#include "wherein/model/label.h"
#include "wherein/model/metadata.h"

namespace wherein {

// One picture of a library, however many files hold it.
struct Photo {
  PhotoId id{};
  // Absolute paths, the one to show first. A photo known only from imported labels has the name that they gave it.
  std::vector<std::string> paths;
  bool has_file = false;
  // Of the picture without its metadata. Unset until the file has been read in full.
  std::optional<Hash> hash;
  // Upright pixels: the frame of every fraction. For labels imported with no size, a guess, and `size_known` is false.
  Size size;
  bool size_known = true;
  Metadata metadata;  // Of all its files and the keyword table together.
  std::vector<Label> labels;

  const std::string& path() const { return paths.front(); }
};

}  // namespace wherein
