#include "wherein/library/rare.h"

#include <utility>

#include "wherein/library/search_view.h"
#include "wherein/search/parser.h"
#include "wherein/search/rare_layouts.h"
#include "wherein/store/store.h"

namespace wherein {

std::vector<RareLayout> FindRareLayouts(Library& library, const RareOptions& options, const Monitor& monitor) {
  RefuseLongQuery(options.word);
  const auto store = library.Connect();
  std::vector<RarePhoto> photos;
  ReadSearchView(library, monitor, [&](const SearchView& view) {
    photos = RetrieveRare(view.index, view.words, options.word, options.limit, monitor);
  });
  std::vector<RareLayout> layouts;
  const Snapshot snapshot(*store);
  for (RarePhoto& photo : photos) {
    if (auto hit = HitOf(*store, std::move(photo.found))) {
      layouts.push_back({std::move(*hit), std::move(photo.layout), photo.count.holds, photo.count.of});
    }
  }
  return layouts;
}

}  // namespace wherein
