#pragma once

#include "wherein/perception/patches.h"

namespace wherein {

// Joins the two neighbouring groups that add least to the variance (Ward 1963) until `groups` are left, or no more
// can be joined. Patches of different owners stay apart, and those on either side of another's are neighbours.
Grouping GroupByWard(const Patches& patches, const Owners& owners, int groups);

}  // namespace wherein
