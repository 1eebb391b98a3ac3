#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "wherein/base/file.h"
#include "wherein/base/grid.h"
#include "wherein/base/ids.h"

namespace wherein {

// Larger pictures are refused before any pixel is decoded.
inline constexpr std::int64_t kMostPixels = 300'000'000;

// A photo's file, read once. Failures are an Error that names the file and the cause. Copies share the bytes, and any
// thread may call any method.
class Picture {
 public:
  static Picture Read(const Path& path);
  // `name` is for messages, and its extension tells a camera RAW from a TIFF.
  static Picture FromBytes(std::string bytes, std::string name);

  // Of the coded picture and its orientation, so editing a file's metadata leaves it the same.
  Hash hash() const;
  // Upright pixels.
  Size size() const;
  // Whether the file is a JPEG or PNG that looks the same to a reader that knows nothing of orientation or inks.
  bool IsPlain() const;
  std::string_view bytes() const;
  // Upright sRGB on white, at FitWithin(size(), longest_side).
  Image Decode(int longest_side) const;

 private:
  struct Contents;
  explicit Picture(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace wherein
