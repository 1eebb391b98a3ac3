#pragma once

#include "wherein/search/retrieval.h"

namespace wherein {

// Ranks every photo as Wei et al. do.
Retrieval RetrieveByTriangles(const SearchIndex& index, const WordList& words, const Query& query,
                              const RetrievalOptions& options, const Monitor& monitor = {});

}  // namespace wherein
