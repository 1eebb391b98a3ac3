#pragma once

#include <optional>
#include <string_view>

#include "wherein/base/grid.h"
#include "wherein/library/library.h"
#include "wherein/model/perception.h"
#include "wherein/model/photo.h"
#include "wherein/model/scene.h"

namespace wherein {

// The photo that a user means by `text`: the path of one of its files, the name that it was imported under, or, if
// no such file exists, the end of one photo's path. Throws UsageError if the end fits several.
std::optional<PhotoId> FindPhoto(Library& library, std::string_view text);

// These throw NotFoundError.
Photo GetPhoto(Library& library, std::string_view text);
Photo GetPhoto(Library& library, PhotoId id);

Scene GetScene(Library& library, const Photo& photo);

// Unset, or empty, for a photo that is not perceived.
std::optional<Perception> GetPerception(Library& library, const Photo& photo);
Grid<RegionIndex> GetRegionMap(Library& library, const Photo& photo);

// The first of the photo's files that is there now. Unset while its drive is offline.
std::optional<Path> ReachableFile(const Photo& photo);

}  // namespace wherein
