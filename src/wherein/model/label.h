#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/grid.h"
#include "wherein/base/mask.h"

namespace wherein {

// Stored by number: add new kinds at the end.
enum class LabelKind : std::uint8_t {
  kImported,   // Someone else's annotation: the word is here.
  kCorrected,  // The user's: the word is here.
  kRejected,   // The user's: the word is not here. Over the whole frame, it is nowhere in the photo.
  kDetection,  // The user's own detector thinks that the word is here. Evidence, not an object.
};

// What a person entered about a part of a photo. It cannot be made again, so it holds its own box or mask and never
// a region's index.
struct Label {
  LabelKind kind = LabelKind::kImported;
  std::string word;
  Box box;
  Mask mask;  // Empty when only the box is known.
  float score = 1;
  Grid<std::uint8_t> score_map;  // Of a detector that scores every pixel, out of 255; else empty.
  std::vector<std::string> attributes;
  std::optional<std::int64_t> category_id;  // In the data set that it came from.
  bool crowd = false;                       // Many of a kind under one outline.
  // Labels with one origin come and go together: the file that was imported, or the correction that can be undone.
  std::string origin;

  bool operator==(const Label&) const = default;
};

// Whether labels[index] is an object: it places a word, and the user has not since rejected that word there.
bool StandsAsObject(std::span<const Label> labels, std::size_t index);

}  // namespace wherein
