#pragma once

#include "wherein/search/retrieval.h"

namespace wherein {

// Ranks every photo by the paper's triangles, with priors learned from the index. Full matches come first, and the
// matcher says which those are, so counts, places and absences hold though no triangle can express them. Throws
// UsageError for what needs a look at the pixels.
Retrieval RetrieveByTriangles(const SearchIndex& index, const WordList& words, const Query& query,
                              const RetrievalOptions& options, const Monitor& monitor = {});

}  // namespace wherein
