#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include "wherein/base/grid.h"

namespace wherein {

// Smooth, and unlike itself under every turn and mirror.
inline Image TestPicture(Size size = {96, 64}) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image(x, y) = Rgb(255 * x / size.width, 255 * y / size.height, 90);
  }
  return image;
}

// The mean difference of a channel; 255 for pictures of different sizes.
inline double Difference(const Image& a, const Image& b) {
  if (a.size() != b.size()) return 255;
  double total = 0;
  for (std::size_t i = 0; i < a.cells().size(); ++i) {
    const Rgb p = a.cells()[i];
    const Rgb q = b.cells()[i];
    total += std::abs(p.red - q.red) + std::abs(p.green - q.green) + std::abs(p.blue - q.blue);
  }
  return total / 3 / a.cells().size();
}

// The JPEG with one more segment at its start.
inline std::string WithSegment(std::string jpeg, char marker, std::string_view payload) {
  const std::size_t length = payload.size() + 2;
  return jpeg.insert(
      2, std::string{'\xFF', marker, static_cast<char>(length >> 8), static_cast<char>(length)}.append(payload));
}

inline std::string WithOrientation(std::string jpeg, int code) {
  using namespace std::string_literals;
  return WithSegment(
      std::move(jpeg), '\xE1',
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + static_cast<char>(code) + "\0\0\0\0\0\0"s);
}

}  // namespace wherein
