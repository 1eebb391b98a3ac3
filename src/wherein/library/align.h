#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wherein/alignment/options.h"
#include "wherein/base/ids.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

// The options that this library is aligned with.
AlignmentOptions StoredAlignmentOptions(Library& library);

// Keeps `options` for every later alignment. If they are new, the next refresh aligns every photo again.
void SetAlignmentOptions(Library& library, const AlignmentOptions& options);

// What one source says about an object.
struct Evidence {
  std::string source;  // "text", "detector", "collection", "context", "colour" or "presence".
  float support = 0;   // From 0, against, to 1, for.
  std::string detail;  // For people: "the dog detector scores 0.98".
};

// Why each object of the photo's scene has its word, in the scene's order. Empty for what a person entered.
std::vector<std::vector<Evidence>> ExplainObjects(Library& library, PhotoId photo);

Json ToJson(const Evidence& evidence);

}  // namespace wherein
