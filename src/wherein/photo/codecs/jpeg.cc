#include "wherein/photo/codecs/jpeg.h"

#include <turbojpeg.h>

#include <optional>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/metadata/exif.h"

namespace wherein {
namespace {

using namespace std::string_view_literals;

constexpr int kStartOfScan = 0xDA;
constexpr int kEndOfImage = 0xD9;

struct Segment {
  int marker = 0;
  std::string_view payload;

  bool IsMetadata() const { return (marker >= 0xE0 && marker <= 0xEF) || marker == 0xFE; }
  bool IsFrame() const {
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
  }
};

// Where the next marker begins, passing over coded pixels and their restart marks.
std::size_t FindMarker(std::string_view bytes) {
  for (std::size_t at = bytes.find('\xFF'); at < bytes.size() - 1; at = bytes.find('\xFF', at + 1)) {
    const unsigned char code = bytes[at + 1];
    if (code >= 0xC0 && code != 0xFF && (code < 0xD0 || code > 0xD8)) return at;
  }
  return bytes.size();
}

std::optional<Segment> TakeSegment(std::string_view& rest) {
  rest.remove_prefix(rest.empty() ? 0 : FindMarker(rest));
  if (rest.size() < 2) return std::nullopt;
  Segment segment{.marker = static_cast<unsigned char>(rest[1])};
  if (segment.marker == kEndOfImage) return segment;
  const std::size_t length = std::max<std::size_t>(BigEndian(rest, 2, 2), 2);
  if (rest.size() < 2 + length) return std::nullopt;
  segment.payload = rest.substr(4, length - 2);
  rest.remove_prefix(2 + length);
  return segment;
}

using Turbo = std::unique_ptr<void, decltype(&tj3Destroy)>;

class JpegCodec : public Codec {
 public:
  explicit JpegCodec(std::string_view bytes) : bytes_(bytes), header_(ReadJpegHeader(bytes)) {
    if (!header_.whole || header_.size.empty()) Fail("the JPEG is cut short or damaged");
    stored_size = header_.size;
    orientation = ExifOrientation(header_.exif);
  }

  void HashPicture(Hasher& hasher) const override { Walk(&hasher); }

  StoredPixels Decode(Size least) const override {
    const Turbo turbo(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tj3Set(turbo.get(), TJPARAM_SCANLIMIT, 500);
    const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
    tj3DecompressHeader(turbo.get(), data, bytes_.size());
    if (header_.components == 4) return OpenWithVips({bytes_}, VipsFormat::kJpeg)->Decode(least);
    const auto scaled = [&](int by) {
      return Size{(stored_size.width + by - 1) / by, (stored_size.height + by - 1) / by};
    };
    int shrink = 8;
    while (shrink > 1 && (scaled(shrink).width < least.width || scaled(shrink).height < least.height)) shrink /= 2;
    tj3SetScalingFactor(turbo.get(), {1, shrink});
    if (Size{tj3Get(turbo.get(), TJPARAM_JPEGWIDTH), tj3Get(turbo.get(), TJPARAM_JPEGHEIGHT)} != stored_size) {
      Fail("the JPEG is damaged ({})", tj3GetErrorStr(turbo.get()));
    }
    StoredPixels pixels{Image(scaled(shrink)), header_.profile};
    auto* out = reinterpret_cast<unsigned char*>(pixels.image.cells().data());
    if (tj3Decompress8(turbo.get(), data, bytes_.size(), out, 0, TJPF_RGB) == 0) return pixels;
    if (tj3GetErrorCode(turbo.get()) == TJERR_FATAL) Fail("the JPEG is damaged ({})", tj3GetErrorStr(turbo.get()));
    // Many sound photos draw a warning. One that lacks its end mark is sound if the mark is all that it lacks.
    if (Walk(nullptr)) return pixels;
    const std::string ended = std::string(bytes_) + "\xFF\xD9";
    data = reinterpret_cast<const unsigned char*>(ended.data());
    if (tj3Decompress8(turbo.get(), data, ended.size(), out, 0, TJPF_RGB) != 0) Fail("the JPEG is cut short");
    return pixels;
  }

 private:
  // Returns whether the picture has its end mark. What follows that, such as a phone's video, is not the picture.
  bool Walk(Hasher* hasher) const {
    std::string_view rest = bytes_;
    while (const auto segment = TakeSegment(rest)) {
      if (segment->marker == kEndOfImage) return true;
      const std::size_t coded = segment->marker == kStartOfScan && !rest.empty() ? FindMarker(rest) : 0;
      if (hasher != nullptr && !segment->IsMetadata()) {
        hasher->Add(segment->payload);
        hasher->Add(rest.substr(0, coded));
      }
      rest.remove_prefix(coded);
    }
    return false;
  }

  std::string_view bytes_;
  JpegHeader header_;
};

}  // namespace

JpegHeader ReadJpegHeader(std::string_view bytes) {
  JpegHeader header;
  while (const auto segment = TakeSegment(bytes)) {
    if (segment->marker == kStartOfScan || segment->marker == kEndOfImage) {
      header.whole = true;
      break;
    }
    std::string_view payload = segment->payload;
    const auto holds = [&](int marker, std::string_view mark, std::size_t padding = 0) {
      if (segment->marker != marker || !payload.starts_with(mark) || payload.size() < mark.size() + padding)
        return false;
      payload.remove_prefix(mark.size() + padding);
      return true;
    };
    if (segment->IsFrame()) {
      header.size = Size(BigEndian(payload, 3, 2), BigEndian(payload, 1, 2));
      header.components = BigEndian(payload, 5, 1);
    } else if (header.exif.empty() && holds(0xE1, "Exif\0"sv, 1)) {
      header.exif = payload;
    } else if (header.xmp.empty() && holds(0xE1, "http://ns.adobe.com/xap/1.0/\0"sv)) {
      header.xmp = payload;
    } else if (holds(0xED, "Photoshop 3.0\0"sv)) {
      header.photoshop += payload;
    } else if (holds(0xE2, "ICC_PROFILE\0"sv, 2)) {
      header.profile += payload;
    }
  }
  return header;
}

std::unique_ptr<Codec> OpenJpeg(std::string_view bytes) { return std::make_unique<JpegCodec>(bytes); }

std::string EncodeJpeg(const Image& image, int quality) {
  const Turbo turbo(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(turbo.get(), TJPARAM_QUALITY, quality);
  tj3Set(turbo.get(), TJPARAM_SUBSAMP, quality >= 90 ? TJSAMP_444 : TJSAMP_420);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  const int status = tj3Compress8(turbo.get(), reinterpret_cast<const unsigned char*>(image.cells().data()),
                                  image.width(), 0, image.height(), TJPF_RGB, &bytes, &size);
  const Turbo owner(bytes, tj3Free);
  if (status != 0) Fail("cannot make a JPEG: {}", tj3GetErrorStr(turbo.get()));
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace wherein
