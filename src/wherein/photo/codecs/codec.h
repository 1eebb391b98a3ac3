#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "wherein/base/file.h"
#include "wherein/base/grid.h"
#include "wherein/base/ids.h"
#include "wherein/photo/orientation.h"

// One way into each file format. Errors give the cause alone; callers add the file's name.
namespace wherein {

// A file's bytes, which outlive the codec that reads them.
struct FileView {
  std::string_view bytes;
  std::string name;
  // Set when the bytes are mapped from the file `name`, so that a large one need not stay in memory.
  const MappedFile* mapping = nullptr;
};

class Hasher {
 public:
  explicit Hasher(const MappedFile* mapping) : mapping_(mapping) {}

  void Add(std::string_view bytes);
  Hash hash() const { return hash_; }

 private:
  const MappedFile* mapping_;
  Hash hash_;
  std::size_t held_ = 0;
};

// Not yet upright, and in the colours of its profile: sRGB if that is empty.
struct StoredPixels {
  Image image;
  std::string profile;
};

// Opening one reads the header alone.
class Codec {
 public:
  virtual ~Codec() = default;

  // Feeds the coded picture to `hasher`, and none of the metadata. Changing this changes every stored hash.
  virtual void HashPicture(Hasher& hasher) const = 0;
  // At any size from `least` up, the cheaper the better.
  virtual StoredPixels Decode(Size least) const = 0;

  Size stored_size;
  Orientation orientation;
};

// By what the bytes hold, whatever the name says.
std::unique_ptr<Codec> OpenCodec(const FileView& file);

enum class VipsFormat : std::uint8_t { kJpeg, kPng, kWebp, kTiff, kJxl };

std::unique_ptr<Codec> OpenJpeg(std::string_view bytes);
std::unique_ptr<Codec> OpenHeif(std::string_view bytes);
std::unique_ptr<Codec> OpenRaw(std::string_view bytes);
std::unique_ptr<Codec> OpenWithVips(const FileView& file, VipsFormat format);

inline bool IsJpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

// Of as many of the bytes as there are.
inline std::uint64_t BigEndian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::uint64_t value = 0;
  for (const unsigned char byte : bytes.substr(std::min(at, bytes.size()), count)) value = value << 8 | byte;
  return value;
}

}  // namespace wherein
