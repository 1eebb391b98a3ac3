#pragma once

#include "wherein/search/retrieval.h"

namespace wherein {

// Ranks every photo by the paper's triangles, with priors learned from the index. Throws UsageError for what they
// cannot express: counts, places, absences, "between", and adjectives that objects are not described with.
Retrieval RetrieveByTriangles(const SearchIndex& index, const WordList& words, const Query& query,
                              const RetrievalOptions& options, const Monitor& monitor = {});

}  // namespace wherein
