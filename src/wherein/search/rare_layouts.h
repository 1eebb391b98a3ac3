#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/search/match.h"
#include "wherein/search/search_index.h"

namespace wherein {

struct Rarity {
  FoundPhoto found;
  std::string layout;
  std::size_t count = 0;
  std::size_t of = 0;
};

// The photos where two categories lie the other way round from how they mostly do. A score is the layout's surprise
// in bits, times how plain it is and how sure both labels are. `word`, unless empty, must answer to one of the two.
std::vector<Rarity> RarestLayouts(const SearchIndex& index, const WordList& words, std::string_view word,
                                  std::size_t limit, const Monitor& monitor = {});

}  // namespace wherein
