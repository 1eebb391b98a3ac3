#pragma once

#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/library/show.h"

namespace wherein {

struct AlignPictureOptions {
  std::vector<std::string> keywords;  // Besides those in the file.
  LabelledSet detections;             // Of the user's own detector: this one photo, under any name, or none.
};

struct AlignedPicture {
  ShownPhoto shown;
  Image pixels;  // Small enough to keep, and large enough for DrawPhoto.
};

// Labels one picture as a library of one would, and does not store it. `library` lends its networks and word settings.
AlignedPicture AlignPicture(Library& library, const Path& file, const AlignPictureOptions& options,
                            const Monitor& monitor = {});
AlignedPicture AlignPicture(Library& library, const Image& image, const AlignPictureOptions& options,
                            const Monitor& monitor = {});

}  // namespace wherein
