#pragma once

#include <optional>
#include <string_view>

namespace wherein {

inline constexpr int kStartOfScan = 0xDA;

struct JpegSegment {
  int marker = 0;
  std::string_view payload;
  std::string_view coded;  // The pixels that follow the start of a scan.

  bool IsMetadata() const { return (marker >= 0xE0 && marker <= 0xEF) || marker == 0xFE; }
  bool IsFrame() const {
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
  }
};

// Takes a JPEG's next segment off the front of `rest`. Nothing where the bytes run out, or at the picture's end mark,
// which then begins `rest`.
std::optional<JpegSegment> TakeSegment(std::string_view& rest, bool with_pixels = true);

}  // namespace wherein
