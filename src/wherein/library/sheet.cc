#include "wherein/library/sheet.h"

#include "wherein/base/parallel.h"
#include "wherein/drawing/contact_sheet.h"
#include "wherein/library/photos.h"
#include "wherein/library/show.h"
#include "wherein/library/thumbnails.h"

namespace wherein {
namespace {

Tile TileOf(Library& library, const Hit& hit, std::size_t rank) {
  const ShownPhoto shown = Show(library, hit.photo, {.evidence = false, .outlines = true});
  Tile tile{.size = shown.photo.size,
            .caption = Format("{}. {}", rank, Path(hit.path).filename().string()),
            .remark = Format("{}{:.2f}", hit.partial ? "partial, " : "", hit.score)};
  try {
    tile.pixels = PhotoPixels(library, shown.photo, kThumbnailSide);
  } catch (const Error&) {
    // Its layout is still worth seeing.
    tile.pixels = {};
  }
  for (const Match& match : hit.matches) {
    const bool has_outline = match.object && *match.object < shown.outlines.size();
    tile.markings.push_back(
        {.word = match.word,
         .caption = match.word,
         .outline = has_outline ? shown.outlines[*match.object] : std::vector<Polygon>{CornersOf(match.box)},
         .tentative = match.source == Source::kGuessed});
  }
  return tile;
}

}  // namespace

Image DrawSheet(Library& library, std::span<const Hit> hits, std::string_view title) {
  std::vector<Tile> tiles(std::min(hits.size(), kMostHitsOnSheet));
  ParallelFor(tiles.size(), [&](std::size_t i) { tiles[i] = TileOf(library, hits[i], i + 1); });
  const std::string_view count = hits.empty() ? " (no hits)" : "";
  return DrawContactSheet(tiles, tiles.size() < hits.size()
                                     ? Format("{} (first {} of {})", title, tiles.size(), hits.size())
                                     : Format("{}{}", title, count));
}

}  // namespace wherein
