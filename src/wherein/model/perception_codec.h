#pragma once

#include <string>
#include <string_view>

#include "wherein/model/perception.h"

namespace wherein {

// Rounds the features, so that an ordinary photo takes under 36 KB. Work from the decoded perception, not from the
// one given here, and results will not depend on whether it came from the store.
std::string EncodePerception(const Perception& perception);

// These throw DamagedError.
Perception DecodePerception(std::string_view bytes);
Grid<RegionIndex> DecodeRegionMap(std::string_view bytes);

}  // namespace wherein
