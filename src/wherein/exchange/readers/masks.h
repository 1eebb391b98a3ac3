#pragma once

#include <cstdint>
#include <map>

#include "wherein/base/file.h"
#include "wherein/base/mask.h"

namespace wherein {

// From 0xRRGGBB to the value that the colour stands for.
using Palette = std::map<std::uint32_t, std::uint32_t>;

const Palette& VocPalette();

// The mask of each value in a PNG. Throws if it is in colours that the palette lacks.
std::map<std::uint32_t, Mask> ReadValueMasks(const Path& path, const Palette& palette);

}  // namespace wherein
