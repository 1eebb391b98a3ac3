#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/model/label.h"
#include "wherein/model/metadata.h"
#include "wherein/photo/find.h"
#include "wherein/photo/orientation.h"

namespace wherein {

// The origin of the labels that a photo's own metadata holds.
inline constexpr std::string_view kMetadataOrigin = "metadata";

struct PhotoHeader {
  Size size;                // Upright.
  Orientation orientation;  // From the frame that regions in metadata are given in.
  Metadata metadata;
  std::vector<Label> labels;      // MWG, IPTC and Microsoft regions.
  std::vector<Problem> problems;  // Sidecars and metadata that could not be read. The photo itself may be sound.
};

// The union of a photo's metadata, its companions' and their sidecars'. Reads only the metadata, not the whole file.
// Throws if the file is no picture that can be read. Thread-safe.
PhotoHeader ReadHeader(const FoundFile& file);

// The same for a file held in memory.
PhotoHeader ReadHeader(std::string_view bytes, std::string_view name);

}  // namespace wherein
