#include "wherein/photo/codecs/codec.h"

#include "wherein/base/error.h"
#include "wherein/photo/find.h"

namespace wherein {

using namespace std::string_view_literals;

void Hasher::Add(std::string_view bytes) {
  constexpr std::size_t kPiece = std::size_t{16} << 20;
  for (std::size_t at = 0; at < bytes.size(); at += kPiece) {
    const std::string_view piece = bytes.substr(at, kPiece);
    hash_ = HashBytes(piece, hash_);
    held_ += piece.size();
    if (mapping_ != nullptr && held_ >= kPiece) {
      mapping_->Release();
      held_ = 0;
    }
  }
}

std::unique_ptr<Codec> OpenCodec(const FileView& file) {
  const std::string_view bytes = file.bytes;
  const auto has = [&](std::size_t at, std::string_view mark) {
    return bytes.size() >= at && bytes.substr(at).starts_with(mark);
  };
  if (bytes.empty()) Fail("the file is empty");
  if (IsJpeg(bytes)) return OpenJpeg(bytes);
  if (has(0, "\x89PNG")) return OpenWithVips(file, VipsFormat::kPng);
  if (has(0, "RIFF") && has(8, "WEBP")) return OpenWithVips(file, VipsFormat::kWebp);
  if (has(0, "\xFF\x0A") || has(4, "JXL ")) return OpenWithVips(file, VipsFormat::kJxl);
  if (IsRawName(file.name)) return OpenRaw(bytes);
  if (has(4, "ftyp")) return OpenHeif(bytes);
  if (has(0, "II*\0"sv) || has(0, "MM\0*"sv) || has(0, "II+\0"sv) || has(0, "MM\0+"sv)) {
    return OpenWithVips(file, VipsFormat::kTiff);
  }
  Fail("it is not a JPEG, PNG, WebP, TIFF, HEIC, AVIF, JPEG XL or camera RAW picture");
}

}  // namespace wherein
