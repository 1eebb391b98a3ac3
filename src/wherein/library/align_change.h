#pragma once

#include <span>
#include <string>
#include <string_view>

#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/library.h"

// What corrections and word settings share. For the library's own functions.

namespace wherein {

inline constexpr std::size_t kLongestWord = 200;

// Without the blanks around it. Throws UsageError if nothing is left, or too much, or it is several words in one.
std::string CheckedWord(std::string_view word);

// Aligns again the `photos` that a person has just changed, and those that learn from them. While `index` runs, only
// the first: it will do the rest.
void RefreshAfterChange(Library& library, std::span<const PhotoId> photos, const Monitor& monitor);

}  // namespace wherein
