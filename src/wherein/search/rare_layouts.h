#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/scene/priors.h"
#include "wherein/search/match.h"
#include "wherein/search/search_index.h"

namespace wherein {

struct RarePhoto {
  FoundPhoto found;
  std::string layout;  // As a query.
  LayoutCount count;
};

// The photos that most break the collection's priors, each once. `word`, if given, is one of the pair or its kind.
std::vector<RarePhoto> RetrieveRare(const SearchIndex& index, const WordList& words, std::string_view word,
                                    std::size_t limit, const Monitor& monitor = {});

}  // namespace wherein
