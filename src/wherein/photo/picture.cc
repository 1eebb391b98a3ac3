#include "wherein/photo/picture.h"

#include <mutex>
#include <optional>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/codecs/jpeg.h"
#include "wherein/photo/colour.h"
#include "wherein/photo/encode.h"

namespace wherein {
namespace {

// Larger files are mapped and streamed instead of held.
constexpr std::uintmax_t kLargestHeldFile = 128 << 20;
// Some formats decode whole, so pictures larger than this take turns.
constexpr std::int64_t kLargePicture = 64'000'000;

template <typename Work>
auto NamingFile(const std::string& name, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    Fail("cannot read {}: {}", name, error.what());
  } catch (const std::bad_alloc&) {
    Fail("cannot read {}: there is not enough memory", name);
  }
}

}  // namespace

struct Picture::Contents {
  std::string held;
  std::optional<MappedFile> mapping;
  FileView file;
  std::unique_ptr<Codec> codec;

  void Open(std::string name) {
    file = {mapping ? mapping->bytes() : held, std::move(name), mapping ? &*mapping : nullptr};
    NamingFile(file.name, [&] {
      codec = OpenCodec(file);
      const Size size = codec->stored_size;
      if (size.empty()) Fail("it has no pixels");
      if (size.Count() > kMostPixels) {
        Fail("it is {} by {} pixels, over the limit of {} megapixels", size.width, size.height,
             kMostPixels / 1'000'000);
      }
    });
  }
};

Picture Picture::Read(const Path& path) {
  std::error_code error;
  if (std::filesystem::file_size(path, error) <= kLargestHeldFile || error) return FromBytes(ReadFile(path), path);
  const auto contents = std::make_shared<Contents>();
  contents->mapping.emplace(path);
  contents->Open(path);
  return Picture(contents);
}

Picture Picture::FromBytes(std::string bytes, std::string name) {
  const auto contents = std::make_shared<Contents>();
  contents->held = std::move(bytes);
  contents->Open(std::move(name));
  return Picture(contents);
}

Hash Picture::hash() const {
  const Codec& codec = *contents_->codec;
  Hasher hasher(contents_->file.mapping);
  hasher.Add(Format("{} {} {}", codec.stored_size.width, codec.stored_size.height, codec.orientation.ToExif()));
  NamingFile(contents_->file.name, [&] { codec.HashPicture(hasher); });
  return hasher.hash();
}

Size Picture::size() const { return contents_->codec->orientation.Apply(contents_->codec->stored_size); }

bool Picture::IsPlain() const {
  if (contents_->codec->orientation != Orientation{}) return false;
  return IsJpeg(bytes()) ? ReadJpegHeader(bytes()).components != 4 : bytes().starts_with("\x89PNG");
}

std::string_view Picture::bytes() const { return contents_->file.bytes; }

Image Picture::Decode(int longest_side) const {
  Check(longest_side > 0, "a side of a pixel or more");
  const Codec& codec = *contents_->codec;
  static std::mutex large_pictures;
  std::unique_lock turn(large_pictures, std::defer_lock);
  if (codec.stored_size.Count() > kLargePicture) turn.lock();
  return NamingFile(contents_->file.name, [&] {
    const Size wanted = FitWithin(codec.stored_size, longest_side);
    StoredPixels pixels = codec.Decode(wanted);
    if (pixels.image.size() != wanted) pixels.image = Resize(pixels.image, wanted);
    ConvertToSrgb(pixels.image, pixels.profile);
    return codec.orientation.Apply(std::move(pixels.image));
  });
}

}  // namespace wherein
