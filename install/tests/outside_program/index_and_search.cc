// index_and_search LIBRARY PHOTOS KEYWORDS QUERY

#include <cstdio>

#include "wherein/library/index.h"
#include "wherein/library/search.h"

int main(int count, char** arguments) {
  if (count != 5) return 2;
  wherein::Library library({.folder = arguments[1]});
  wherein::Index(library, {.paths = {arguments[2]}, .keywords = arguments[3]});
  for (const wherein::Hit& hit : wherein::Search(library, {.text = arguments[4]}).hits) std::puts(hit.path.c_str());
}
