#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "wherein/base/monitor.h"
#include "wherein/library/library.h"
#include "wherein/library/search.h"
#include "wherein/search/search_index.h"

namespace wherein {

// For the library's own functions: the search index as last published, with its words.
struct SearchView {
  SearchView(SearchIndex opened, const WordList::Uses& uses, Lexicon lexicon)
      : index(std::move(opened)), words(uses, std::move(lexicon)) {}

  SearchIndex index;
  WordList words;
};

inline constexpr std::string_view kManifestKey = "search/manifest";
inline Path SearchFolder(const Library& library) { return library.folder() / "search"; }

// Calls `read` with the present view. If either finds damage, the index is rebuilt and `read` is called again.
void ReadSearchView(Library& library, const Monitor& monitor, const std::function<void(const SearchView&)>& read);

// Adds what the store knows. Unset for a photo that has just been removed.
std::optional<Hit> HitOf(Store& store, FoundPhoto found);

}  // namespace wherein
