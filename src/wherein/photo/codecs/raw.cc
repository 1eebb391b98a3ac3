#include <libraw/libraw.h>

#include <array>
#include <cstring>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"

namespace wherein {
namespace {

// A camera RAW is read by its largest embedded preview, which shows it as the photographer saw it.
class RawCodec : public Codec {
 public:
  explicit RawCodec(std::string_view bytes) {
    const std::unique_ptr<libraw_data_t, decltype(&libraw_close)> raw(libraw_init(0), libraw_close);
    libraw_set_dataerror_handler(raw.get(), nullptr, nullptr);
    if (const int code = libraw_open_buffer(raw.get(), bytes.data(), bytes.size()); code != 0) {
      Fail("the camera RAW is damaged or of an unknown kind ({})", libraw_strerror(code));
    }
    const libraw_thumbnail_t& preview = raw->thumbnail;
    const bool unpacked = libraw_unpack_thumb(raw.get()) == 0;
    if (unpacked) preview_.assign(preview.thumb, preview.tlength);
    stored_size = {preview.twidth, preview.theight};
    if (IsJpeg(preview_)) {
      jpeg_ = OpenJpeg(preview_);
      stored_size = jpeg_->stored_size;
    } else if (!unpacked || preview.tformat != LIBRAW_THUMBNAIL_BITMAP || preview_.size() != 3 * stored_size.Count()) {
      Fail("the camera RAW has no preview that can be read; convert it to JPEG or DNG");
    }
    constexpr std::array kExifCodeOfFlip{1, 2, 4, 3, 5, 8, 6, 7};
    orientation = Orientation::FromExif(kExifCodeOfFlip[raw->sizes.flip & 7]);
  }

  void HashPicture(Hasher& hasher) const override { jpeg_ ? jpeg_->HashPicture(hasher) : hasher.Add(preview_); }

  StoredPixels Decode(Size least) const override {
    if (jpeg_) return jpeg_->Decode(least);
    Image image(stored_size);
    std::memcpy(static_cast<void*>(image.cells().data()), preview_.data(), preview_.size());
    return {std::move(image)};
  }

 private:
  std::string preview_;
  std::unique_ptr<Codec> jpeg_;
};

}  // namespace

std::unique_ptr<Codec> OpenRaw(std::string_view bytes) { return std::make_unique<RawCodec>(bytes); }

}  // namespace wherein
