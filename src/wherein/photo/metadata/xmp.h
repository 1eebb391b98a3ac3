#pragma once

#include <string_view>
#include <vector>

#include "wherein/model/label.h"
#include "wherein/model/metadata.h"
#include "wherein/photo/orientation.h"

namespace wherein {

struct XmpContents {
  Metadata metadata;
  std::vector<Label> labels;  // The regions that name something, upright.
};

// Regions are given on the picture as it is stored, which `size` and `orientation` describe. Throws if the packet is
// not XML.
XmpContents ParseXmp(std::string_view packet, Size size, Orientation orientation);

}  // namespace wherein
