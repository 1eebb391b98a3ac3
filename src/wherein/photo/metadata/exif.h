#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/model/metadata.h"
#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/orientation.h"

namespace wherein {

// What a file holds besides its picture. A block that is damaged does not cost the others.
struct EmbeddedMetadata {
  Metadata exif;
  Metadata iptc;
  std::string xmp;  // The packet, unparsed.
  Orientation orientation;
  std::vector<std::string> problems;
};

// Of a JPEG, the bytes before its pixels are enough.
EmbeddedMetadata ReadEmbeddedMetadata(const FileView& file);

// From an Exif block. Upright if it does not say.
Orientation ExifOrientation(std::string_view block);

}  // namespace wherein
