#pragma once

#include <span>

#include "wherein/library/index.h"

namespace wherein {

// The first pass of `index`: brings the library's record of each file up to date, reading the metadata of those that
// are new or changed and no picture. `listed` has what a keyword table says of each file, and is empty with no table.
void Catalogue(Library& library, const FoundFiles& found, std::span<const std::optional<Metadata>> listed,
               bool ignore_keywords, const Monitor& monitor, IndexReport& report);

}  // namespace wherein
