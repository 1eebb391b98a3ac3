#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/mask.h"

// COCO's masks run down the columns, where ours run along the rows.
namespace wherein {

Mask Transposed(const Mask& mask);

// Throws an Error unless the counts fill `size`.
Mask MaskOfCocoCounts(std::vector<std::uint32_t> counts, Size size);

// COCO's text form of the counts.
std::vector<std::uint32_t> UnpackCocoCounts(std::string_view text);
std::string PackCocoCounts(const Mask& mask);

}  // namespace wherein
