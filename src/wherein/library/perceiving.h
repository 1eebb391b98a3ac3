#pragma once

#include <memory>

#include "wherein/base/monitor.h"
#include "wherein/library/library.h"
#include "wherein/model/perception.h"
#include "wherein/perception/perceiver.h"

namespace wherein {

// Loads the image networks on first use, and keeps them until other options are asked for.
std::shared_ptr<const Perceiver> LibraryPerceiver(Library& library, const PerceptionOptions& options = {},
                                                  const Monitor& monitor = {});

// Of a picture outside the library, as it would be stored. Decode it at LibraryPerceiver(library)->LongestSide().
Perception PerceiveImage(Library& library, const Image& image, const Monitor& monitor = {});

}  // namespace wherein
