#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "wherein/base/grid.h"

namespace wherein {

// For each component of a JPEG, the mean of each 8 by 8 block, in whole coding units (ITU-T T.81, annexes F and G).
//
// To get these, libjpeg decodes every other coefficient too, and holds all of a progressive picture's in memory. This
// steps over them several at a time, and never reads a progressive picture's later scans. It returns nothing for
// whatever is unusual or damaged, which is then left to the library.
std::vector<Grid<std::uint8_t>> ReadBlockMeans(std::string_view jpeg);

}  // namespace wherein
