#include "wherein/search/triangle_search.h"

namespace wherein {

Retrieval RetrieveByTriangles(const SearchIndex&, const WordList&, const Query&, const RetrievalOptions&, const Monitor&) {
  Fail<UsageError>("the paper's ranking is not built yet");
}

}  // namespace wherein
