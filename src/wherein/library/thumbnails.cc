#include "wherein/library/thumbnails.h"

#include <algorithm>

#include "wherein/base/error.h"
#include "wherein/library/photos.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/picture.h"
#include "wherein/store/thumbnail_cache.h"

namespace wherein {
namespace {

// Room for about 100,000 thumbnails.
constexpr std::int64_t kCacheBytes = 2'000'000'000;
constexpr int kJpegQuality = 75;

ThumbnailCache& CacheOf(Library& library) {
  struct Opened {
    std::once_flag once;
    std::optional<ThumbnailCache> cache;
  };
  auto& opened = library.Cache<Opened>();
  std::call_once(opened.once, [&] { opened.cache.emplace(ThumbnailCache::FileIn(library.folder()), kCacheBytes); });
  return *opened.cache;
}

std::string EncodeThumbnail(const Image& image) {
  const Size size = FitWithin(image.size(), kThumbnailSide);
  return EncodeJpeg(size == image.size() ? image : Resize(image, size), kJpegQuality);
}

Image PaintRegions(const Perception& perception, Size size) {
  const Grid<RegionIndex> regions = ResizeLabels(perception.region_map, size);
  Image image(size);
  std::ranges::transform(regions.cells(), image.cells().begin(),
                         [&](RegionIndex region) { return perception.regions.at(region).colours[0].colour; });
  return image;
}

}  // namespace

std::string Thumbnail(Library& library, const Photo& photo) {
  if (auto cached = photo.hash ? CacheOf(library).Find(*photo.hash) : std::nullopt) return std::move(*cached);
  if (const std::optional<Path> file = ReachableFile(photo)) {
    const Picture picture = Picture::Read(*file);
    std::string jpeg = EncodeThumbnail(picture.Decode(kThumbnailSide));
    CacheOf(library).Save(picture.hash(), jpeg);
    return jpeg;
  }
  const std::optional<Perception> perception = GetPerception(library, photo);
  if (!perception) Fail<NotFoundError>("there is no picture of {}: its file is not there", photo.path());
  return EncodeThumbnail(PaintRegions(*perception, FitWithin(photo.size, kThumbnailSide)));
}

Image PhotoPixels(Library& library, const Photo& photo, int longest_side) {
  const std::optional<Path> file = longest_side > kThumbnailSide ? ReachableFile(photo) : std::nullopt;
  const Picture picture = file ? Picture::Read(*file) : Picture::FromBytes(Thumbnail(library, photo), "thumbnail.jpg");
  return picture.Decode(longest_side);
}

void CacheThumbnail(Library& library, Hash picture, const Image& image) {
  CacheOf(library).Save(picture, EncodeThumbnail(image));
}

void ForgetThumbnail(Library& library, Hash picture) { CacheOf(library).Remove(picture); }

}  // namespace wherein
