#pragma once

#include <string>
#include <string_view>

#include "wherein/base/box.h"

namespace wherein {

// What comes before a JPEG's pixels.
struct JpegHeader {
  Size size;
  int components = 0;
  std::string_view exif;
  std::string_view xmp;
  std::string photoshop;  // Its resources, which hold the IPTC record.
  std::string profile;
  bool whole = false;  // False if the bytes end before the pixels begin.
};

JpegHeader ReadJpegHeader(std::string_view bytes);

}  // namespace wherein
