#include "wherein/library/align_picture.h"

#include "wherein/library/aligner.h"
#include "wherein/library/perceiving.h"
#include "wherein/photo/encode.h"
#include "wherein/photo/header.h"
#include "wherein/photo/picture.h"

namespace wherein {
namespace {

constexpr int kKeptSide = 1024;

// `decode` gives the picture with a longest side of at most so much.
AlignedPicture Align(Library& library, Photo photo, const std::function<Image(int)>& decode,
                     const AlignPictureOptions& options, const Monitor& monitor) {
  Absorb(photo.metadata, {.keywords = options.keywords});
  if (options.detections.size() > 0) {
    for (Label& label : options.detections.Labels(0, photo.size)) {
      label.kind = LabelKind::kDetection;
      photo.labels.push_back(std::move(label));
    }
  }
  const int side = LibraryPerceiver(library, {}, monitor)->LongestSide();
  const Perception perception = PerceiveImage(library, decode(side), monitor);
  Scene scene = AlignAlone(library, photo, perception, monitor);
  return {Show(std::move(photo), std::move(scene), perception.region_map), decode(kKeptSide)};
}

}  // namespace

AlignedPicture AlignPicture(Library& library, const Path& file, const AlignPictureOptions& options,
                            const Monitor& monitor) {
  const FoundFile found = FilesOfPhoto(file);
  const Picture picture = Picture::Read(found.path);
  PhotoHeader header = ReadHeader(found);
  Photo photo{.paths = {found.path.native()},
              .has_file = true,
              .hash = picture.hash(),
              .size = picture.size(),
              .metadata = std::move(header.metadata),
              .labels = std::move(header.labels)};
  return Align(library, std::move(photo), [&](int side) { return picture.Decode(side); }, options, monitor);
}

AlignedPicture AlignPicture(Library& library, const Image& image, const AlignPictureOptions& options,
                            const Monitor& monitor) {
  if (image.empty()) Fail<UsageError>("the picture has no pixels");
  const auto shrink = [&](int side) { return Resize(image, FitWithin(image.size(), side)); };
  return Align(library, {.paths = {""}, .size = image.size()}, shrink, options, monitor);
}

}  // namespace wherein
