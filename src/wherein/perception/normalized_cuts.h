#pragma once

#include "wherein/perception/patches.h"

namespace wherein {

// Recursive two-way normalized cuts (Shi and Malik 2000) of a graph that joins nearby patches by their likeness.
// It starts from one group an owner, and always makes the cheapest cut next, until there are `groups`.
Grouping GroupByNormalizedCuts(const Patches& patches, const Owners& owners, int groups);

}  // namespace wherein
