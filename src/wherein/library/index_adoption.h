#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "wherein/base/box.h"
#include "wherein/store/store.h"

namespace wherein {

// Labels may be imported before their photos are indexed. These are the new files that such photos' names lead to.
using Adoptions = std::map<std::string, PhotoId>;

Adoptions FindAdoptions(Store& store, std::span<const std::string> new_paths);

// Makes the named photo this file's, unless their sizes differ: then only the names were alike.
std::optional<PhotoId> Adopt(Store& store, const Adoptions& adoptions, const std::string& path, Size size);

}  // namespace wherein
