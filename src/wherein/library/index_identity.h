#pragma once

#include <span>
#include <string_view>

#include "wherein/store/files.h"

namespace wherein {

// Which photo a file belongs to. Call these inside a transaction.

// Saves a file whose picture has been read, under the one photo with that picture. A copy or a moved file so joins
// the photo that has the perception and corrections, and an edited one leaves it. Returns that photo.
PhotoId PlaceFile(Store& store, FileRecord file, Hash picture, Size size);

// Saves a file that cannot be read. Its photo keeps any perception and labels, in case the file recovers.
void SkipFile(Store& store, FileRecord file, std::string_view problem);

// After PlaceFile has given a known photo the `arrived` files: drops the paths that they were moved from, and marks
// as missing those that may be copies on an offline drive. `roots` have just been searched. Returns how many paths it
// dropped from those.
int SettleMoves(Store& store, PhotoId photo, std::span<const std::string> arrived, std::span<const Path> roots);

// True only if the system says that there is no such file, not if it cannot tell.
bool IsGone(const Path& path);

}  // namespace wherein
