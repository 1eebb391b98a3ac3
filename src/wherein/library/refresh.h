#pragma once

#include <span>

#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/library.h"

namespace wherein {

// Brings the alignment model, and then every stale photo's scene and search entry, up to date. With `realign`, the
// model is fitted afresh. Returns how many photos it refreshed.
std::size_t Refresh(Library& library, const Monitor& monitor = {}, bool realign = false);

// Refreshes these photos alone, with the stored model: quick even while a large `index` has many more waiting.
void RefreshPhotos(Library& library, std::span<const PhotoId> photos, const Monitor& monitor = {});

// Refreshes the stale photos that need no alignment, which makes their keywords and labels searchable at once.
void RefreshUnperceived(Library& library, const Monitor& monitor = {});

// Enters every photo in the search index again from its stored scene. It loads no network.
void RebuildSearchIndex(Library& library, const Monitor& monitor = {});

}  // namespace wherein
