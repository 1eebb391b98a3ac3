#include "wherein/photo/codecs/containers.h"

#include <tiffio.h>

#include <bit>
#include <cstdio>

#include "wherein/base/error.h"

namespace wherein {
namespace {

std::string_view Part(std::string_view bytes, std::size_t at, std::size_t count = std::string_view::npos) {
  return bytes.substr(std::min(at, bytes.size()), count);
}

struct Cursor {
  std::string_view bytes;
  std::size_t at = 0;

  static tmsize_t Read(void* self, void* out, tmsize_t count) {
    auto& cursor = *static_cast<Cursor*>(self);
    const std::size_t copied = Part(cursor.bytes, cursor.at).copy(static_cast<char*>(out), count);
    cursor.at += copied;
    return copied;
  }
  static toff_t Seek(void* self, toff_t offset, int whence) {
    auto& cursor = *static_cast<Cursor*>(self);
    return cursor.at = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? cursor.at : cursor.bytes.size());
  }
  static toff_t Length(void* self) { return static_cast<Cursor*>(self)->bytes.size(); }
};

}  // namespace

void HashPng(std::string_view bytes, Hasher& hasher) {
  for (bytes = Part(bytes, 8); bytes.size() >= 12 && Part(bytes, 4, 4) != "IEND";) {
    const std::size_t length = BigEndian(bytes, 0, 4);
    const std::string_view type = Part(bytes, 4, 4);
    if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT") hasher.Add(Part(bytes, 8, length));
    bytes = Part(bytes, 12 + length);
  }
}

void HashWebp(std::string_view bytes, Hasher& hasher) {
  for (bytes = Part(bytes, 12); bytes.size() >= 8;) {
    const std::size_t length = std::byteswap(static_cast<std::uint32_t>(BigEndian(bytes, 4, 4)));
    const std::string_view type = Part(bytes, 0, 4);
    if (type == "VP8 " || type == "VP8L" || type == "ALPH" || type == "ANMF") hasher.Add(Part(bytes, 8, length));
    bytes = Part(bytes, 8 + length + length % 2);
  }
}

void HashJxl(std::string_view bytes, Hasher& hasher) {
  // Tagging wraps a bare stream in boxes, and may cut it into several.
  std::string stream;
  while (!bytes.starts_with("\xFF\x0A") && bytes.size() >= 8) {
    const std::size_t header = BigEndian(bytes, 0, 4) == 1 ? 16 : 8;
    std::size_t length = header == 16 ? BigEndian(bytes, 8, 8) : BigEndian(bytes, 0, 4);
    if (length < header) length = bytes.size();
    if (Part(bytes, 4, 4) == "jxlc") stream += Part(Part(bytes, 0, length), header);
    if (Part(bytes, 4, 4) == "jxlp") stream += Part(Part(bytes, 0, length), header + 4);
    bytes = Part(bytes, length);
  }
  hasher.Add(stream.empty() ? bytes : stream);
}

void HashTiff(std::string_view bytes, Hasher& hasher) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  const auto quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), quiet, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), quiet, nullptr);
  Cursor cursor{bytes};
  // "c" leaves the strips as the file has them.
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
      TIFFClientOpenExt(
          "", "rmc", &cursor, Cursor::Read, Cursor::Read, Cursor::Seek, [](void*) { return 0; }, Cursor::Length,
          nullptr, nullptr, options.get()),
      TIFFClose);
  if (!tiff) Fail("the TIFF is damaged");
  const std::uint32_t count =
      TIFFIsTiled(tiff.get()) != 0 ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
  for (std::uint32_t i = 0; i < count; ++i) {
    hasher.Add(Part(bytes, TIFFGetStrileOffset(tiff.get(), i), TIFFGetStrileByteCount(tiff.get(), i)));
  }
}

}  // namespace wherein
