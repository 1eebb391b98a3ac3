#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/grid.h"
#include "wherein/base/mask.h"
#include "wherein/library/align.h"
#include "wherein/library/json.h"
#include "wherein/model/scene.h"
#include "wherein/photo/polygon.h"

namespace wherein {

class Library;

struct ShowOptions {
  bool evidence = true;
  bool outlines = false;
};

// One photo, as the library knows it. The lists run parallel to scene.objects.
struct ShownPhoto {
  Photo photo;
  Scene scene;
  bool perceived = false;
  bool offline = false;
  std::vector<Mask> masks;                      // Each on a grid of its own; ToCells(mask, photo.size) gives pixels.
  std::vector<std::vector<Polygon>> outlines;   // To be filled by the even-odd rule. Empty unless asked for.
  std::vector<std::vector<Evidence>> evidence;  // Likewise.
};

// Throws NotFoundError. GetPhoto(library, text).id finds a photo by its path.
ShownPhoto Show(Library& library, PhotoId id, const ShowOptions& options = {});

// The names of the attributes that an object more likely has than not.
std::vector<std::string> LikelyAttributes(const Object& object);

// Smooth polygons around a mask, on a photo of this size.
std::vector<Polygon> OutlineOf(const Mask& mask, Size photo);

// From values, for a photo outside any library. `region_map` is empty if it is not perceived.
ShownPhoto Show(Photo photo, Scene scene, const Grid<RegionIndex>& region_map, bool outlines = false);
Image DrawPhoto(const Image& pixels, const ShownPhoto& shown);

// The photo with its objects tinted, outlined and named; on a plain ground if it has no file.
Image DrawPhoto(Library& library, const ShownPhoto& shown);

// As PNG or JPEG, by the extension. Refuses to replace a photo of the library.
void SavePicture(Library& library, const Image& picture, const Path& out);

// {id, path, paths, width, height, size_known, has_file, offline, perceived, caption, credit, taken, rating,
//  keywords: [text], keyword_states: [{word, state, presence}],
//  objects: [{word, box, source, confidence, attributes: [text], aliases, area, evidence, outline: [[x, y, ...]]}]}
// Boxes and outlines are in pixels, and `area` is a share of the photo.
Json ToJson(const ShownPhoto& shown);

}  // namespace wherein
