#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/search/match.h"
#include "wherein/search/plan.h"
#include "wherein/search/search_index.h"
#include "wherein/search/sight.h"

namespace wherein {

struct RetrievalOptions {
  std::size_t offset = 0;
  std::size_t limit = 20;
  bool partial = true;
  // At least this many of the photos that region codes favour are looked at exactly. More are slower, and miss less.
  std::size_t least_shortlist = 150;

  // How many photos to rank: one past the page, to know whether there are more.
  std::size_t PastPage() const { return std::min(offset, SIZE_MAX / 8) + std::min(limit, SIZE_MAX / 8) + 1; }
};

// What a search needs from outside the index, for words that the index has no entries for.
struct PixelSources {
  Embedder embedder;
  std::function<std::optional<Pixels>(PhotoId)> load;  // Called from several threads.
};

struct Retrieval {
  std::vector<FoundPhoto> photos;
  bool more = false;
  std::size_t waiting = 0;
  bool cut_short = false;  // The matcher reached its limit of steps in some photo.
};

// Ranks by labelled objects, exactly. If those give few full matches and a word is not a common keyword, it also
// shortlists photos by their region codes and judges these by their stored embeddings.
Retrieval Retrieve(const SearchIndex& index, const WordList& words, const Query& query, const RetrievalOptions& options,
                   const PixelSources& sources, const Monitor& monitor = {});

}  // namespace wherein
