#pragma once

#include <string>

#include "wherein/base/grid.h"
#include "wherein/library/library.h"
#include "wherein/model/photo.h"

namespace wherein {

inline constexpr int kThumbnailSide = 384;

// A JPEG at most kThumbnailSide long: from the cache, which `index` fills; else from the file; else, for a photo that
// is offline, its regions in their colours. Throws NotFoundError for a photo that has never had pixels.
std::string Thumbnail(Library& library, const Photo& photo);

// The photo with its longer side at most `longest_side`, from its file or, while that is offline, its thumbnail.
Image PhotoPixels(Library& library, const Photo& photo, int longest_side);

// For `index`, which has the pixels at hand.
void CacheThumbnail(Library& library, Hash picture, const Image& image);
void ForgetThumbnail(Library& library, Hash picture);

}  // namespace wherein
