#pragma once

#include <cstdint>
#include <map>

#include "wherein/base/file.h"
#include "wherein/base/mask.h"

namespace wherein {

// From 0xRRGGBB to the value that the colour stands for.
using MaskPalette = std::map<std::uint32_t, std::uint32_t>;

const MaskPalette& VocPalette();

// The mask of each value in a PNG. Throws if it is in colours that the palette lacks.
std::map<std::uint32_t, Mask> ReadValueMasks(const Path& path, const MaskPalette& palette);

}  // namespace wherein
