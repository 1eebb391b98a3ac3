#include "wherein/library/rare.h"

#include "wherein/library/search_view.h"
#include "wherein/search/parser.h"
#include "wherein/search/rare_layouts.h"
#include "wherein/store/store.h"

namespace wherein {

std::vector<RareLayout> FindRareLayouts(Library& library, const RareOptions& options, const Monitor& monitor) {
  RefuseLongQuery(options.word);
  std::vector<Rarity> rarities;
  ReadSearchView(library, monitor, [&](const SearchView& view) {
    rarities = RarestLayouts(view.index, view.words, options.word, options.limit, monitor);
  });
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  std::vector<RareLayout> layouts;
  for (Rarity& rarity : rarities) {
    if (auto hit = HitOf(*store, std::move(rarity.found))) {
      layouts.push_back({std::move(*hit), std::move(rarity.layout), rarity.count, rarity.of});
    }
  }
  return layouts;
}

}  // namespace wherein
