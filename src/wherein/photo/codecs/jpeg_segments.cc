#include "wherein/photo/codecs/jpeg_segments.h"

#include "wherein/photo/codecs/codec.h"

namespace wherein {
namespace {

// Takes all before the next marker, passing over the restart marks among coded pixels.
std::string_view TakeUpToMarker(std::string_view& rest) {
  std::size_t at = rest.find('\xFF');
  for (; at != std::string_view::npos && at + 1 < rest.size(); at = rest.find('\xFF', at + 1)) {
    const unsigned char code = rest[at + 1];
    if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code > 0xD8)) break;
  }
  const std::string_view taken = rest.substr(0, at);
  rest.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::optional<JpegSegment> TakeSegment(std::string_view& rest, bool with_pixels) {
  TakeUpToMarker(rest);
  const std::size_t length = std::max<std::size_t>(BigEndian(rest, 2, 2), 2);
  if (rest.starts_with("\xFF\xD9") || rest.size() < 2 + length) return std::nullopt;
  JpegSegment segment{.marker = static_cast<unsigned char>(rest[1]), .payload = rest.substr(4, length - 2)};
  rest.remove_prefix(2 + length);
  if (with_pixels && segment.marker == kStartOfScan) segment.coded = TakeUpToMarker(rest);
  return segment;
}

}  // namespace wherein
