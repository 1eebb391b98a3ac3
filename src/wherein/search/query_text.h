#pragma once

#include <string>
#include <vector>

#include "wherein/search/query.h"

namespace wherein {

// The parts, joined by commas. ParseQuery reads it back as a query that means the same.
std::string ToText(const Query& query);
std::vector<QueryPart> PartsOf(const Query& query);

// Pieces of that text: "two red cars on the left", "car left of tree", "rating:4..5".
std::string ThingText(const Query& query, int thing);
std::string LinkText(const Query& query, const Link& link);
std::string ToText(const Filter& filter);

// Whether text would take a mention of one for the other, unless they are numbered: "dog #1", "dogs #2".
bool CouldBeMistaken(const Thing& a, const Thing& b);

}  // namespace wherein
