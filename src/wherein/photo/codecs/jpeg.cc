#include "wherein/photo/codecs/jpeg.h"

#include <turbojpeg.h>

#include <array>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/codecs/jpeg_means.h"
#include "wherein/photo/codecs/jpeg_segments.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/metadata/exif.h"

namespace wherein {
namespace {

using namespace std::string_view_literals;

using Turbo = std::unique_ptr<void, decltype(&tj3Destroy)>;

class JpegCodec : public Codec {
 public:
  explicit JpegCodec(std::string_view bytes) : bytes_(bytes), header_(ReadJpegHeader(bytes)) {
    if (!header_.whole || header_.size.empty()) Fail("the JPEG is cut short or damaged");
    stored_size = header_.size;
    orientation = ExifOrientation(header_.exif);
  }

  void HashPicture(Hasher& hasher) const override {
    std::string_view rest = bytes_;
    while (const auto segment = TakeSegment(rest)) {
      if (segment->IsMetadata()) continue;
      hasher.Add(segment->payload);
      hasher.Add(segment->coded);
    }
  }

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
    if (shrink == 8 && DecodeFromMeans(turbo, pixels.image)) return pixels;
    auto* out = reinterpret_cast<unsigned char*>(pixels.image.cells().data());
    if (tj3Decompress8(turbo.get(), data, bytes_.size(), out, 0, TJPF_RGB) == 0) return pixels;
    if (tj3GetErrorCode(turbo.get()) == TJERR_FATAL) Fail("the JPEG is damaged ({})", tj3GetErrorStr(turbo.get()));
    // Many sound photos draw a warning. One that lacks its end mark is sound if the mark is all that it lacks.
    if (HasEndMark()) return pixels;
    const std::string ended = std::string(bytes_) + "\xFF\xD9";
    data = reinterpret_cast<const unsigned char*>(ended.data());
    if (tj3Decompress8(turbo.get(), data, ended.size(), out, 0, TJPF_RGB) != 0) Fail("the JPEG is cut short");
    return pixels;
  }

 private:
  // What follows the end mark, such as a phone's video, is not the picture.
  bool HasEndMark() const {
    std::string_view rest = bytes_;
    while (TakeSegment(rest)) {
    }
    return rest.starts_with("\xFF\xD9");
  }

  // At an eighth of its size, a picture is the means of its blocks.
  bool DecodeFromMeans(const Turbo& turbo, Image& image) const {
    const int space = tj3Get(turbo.get(), TJPARAM_COLORSPACE);
    if ((space != TJCS_YCbCr && space != TJCS_GRAY) || tj3Get(turbo.get(), TJPARAM_SUBSAMP) == TJSAMP_UNKNOWN)
      return false;
    const std::vector<Grid<std::uint8_t>> means = ReadBlockMeans(bytes_);
    if (means.empty()) return false;
    std::array<const unsigned char*, 3> planes{};
    std::array<int, 3> strides{};
    for (std::size_t i = 0; i < means.size(); ++i) {
      planes.at(i) = means[i].cells().data();
      strides.at(i) = means[i].width();
    }
    const Turbo converter(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tj3Set(converter.get(), TJPARAM_SUBSAMP, tj3Get(turbo.get(), TJPARAM_SUBSAMP));
    return tj3DecodeYUVPlanes8(converter.get(), planes.data(), strides.data(), &image(0, 0).red, image.width(), 0,
                               image.height(), TJPF_RGB) == 0;
  }

  std::string_view bytes_;
  JpegHeader header_;
};

}  // namespace

JpegHeader ReadJpegHeader(std::string_view bytes) {
  JpegHeader header;
  while (const auto segment = TakeSegment(bytes, false)) {
    if (segment->marker == kStartOfScan) {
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
