#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "wherein/base/grid.h"

namespace wherein {

std::string EncodeJpeg(const Image& image, int quality = 85);
std::string EncodePng(const Image& image);

// Greyscale, of 8 and 16 bits.
std::string EncodePng(const Grid<std::uint8_t>& values);
std::string EncodePng(const Grid<std::uint16_t>& values);

// To exactly `size`, whatever its shape: bilinear, and antialiased when shrinking.
Image Resize(const Image& image, Size size);

// The pixels that a box touches, and at least one.
Image Crop(const Image& image, const Box& box);

}  // namespace wherein
