#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/grid.h"

namespace wherein {

// A PNG whose pixels are numbers: no gamma, profile or orientation applies to them.
struct PngValues {
  // Grey levels or places in the palette, as stored; or 0xRRGGBB.
  Grid<std::uint32_t> values;
  bool is_colour = false;
  int bits = 8;
};

// A colour PNG in which every pixel is grey counts as grey. `name` is for messages.
PngValues DecodePngValues(std::string_view bytes, std::string_view name);

std::string EncodePng(const Grid<std::uint8_t>& places, std::span<const Rgb> palette);

}  // namespace wherein
