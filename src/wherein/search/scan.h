#pragma once

#include "wherein/base/monitor.h"
#include "wherein/search/matcher.h"
#include "wherein/search/plan.h"
#include "wherein/search/search_index.h"
#include "wherein/search/top_photos.h"

namespace wherein {

// Offers `top` every photo that can enter it. The result is that of matching each photo, but bounds from the postings
// spare reading most of them. A plan that has probes is judged by region codes too.
void ScanIndex(const SearchIndex& index, const Plan& plan, Matcher& matcher, TopPhotos& top,
               const Monitor& monitor = {});

// The photos that are not perceived yet, pass the filters, and either have the query's keywords or have none.
std::size_t CountWaiting(const SearchIndex& index, const Plan& plan);

}  // namespace wherein
