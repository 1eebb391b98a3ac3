#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "wherein/base/grid.h"
#include "wherein/library/search.h"

namespace wherein {

inline constexpr std::size_t kMostHitsOnSheet = 200;

// A contact sheet of the first hits, with their matches outlined. SavePicture writes it.
Image DrawSheet(Library& library, std::span<const Hit> hits, std::string_view title);

}  // namespace wherein
