#pragma once

#include <string_view>

#include "wherein/search/query.h"
#include "wherein/search/word_list.h"

namespace wherein {

// Reads a query as people type it. Every word ends up in the query or in a QueryError, apart from those such as "the".
Query ParseQuery(std::string_view text, const WordList& words);

// Throws QueryError for text past kMostQueryBytes, which costs nothing to check.
void RefuseLongQuery(std::string_view text);

}  // namespace wherein
