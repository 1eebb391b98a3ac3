#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/library/json.h"
#include "wherein/library/search.h"

namespace wherein {

struct RareOptions {
  std::size_t limit = 20;
  std::string word;  // Only layouts with this word or a kind of it; empty for all.
};

// A photo whose layout breaks the collection's priors: "car above building: 2 of 340".
struct RareLayout {
  Hit hit;                // Its score is the surprise in bits, weighted by confidence.
  std::string layout;     // "car above building", which Search accepts.
  std::size_t count = 0;  // Photos with this layout.
  std::size_t of = 0;     // Photos with both words.
};

// Rarest first, each photo once.
std::vector<RareLayout> FindRareLayouts(Library& library, const RareOptions& options, const Monitor& monitor = {});

// The fields of a hit, and {layout, count, of}.
Json ToJson(const RareLayout& rare);

}  // namespace wherein
