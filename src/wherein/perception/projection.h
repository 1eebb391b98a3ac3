#pragma once

#include "wherein/perception/patches.h"

namespace wherein {

// Keeps what tells one kind of thing from another, and drops most of what varies within a thing, such as its place in
// the picture. The rows that come out are short, and of unit length. `tools/fit_patch_projection.cc` fits it.
Patches ProjectPatches(const Patches& patches);

}  // namespace wherein
