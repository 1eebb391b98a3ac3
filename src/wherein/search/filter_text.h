#pragma once

#include <optional>
#include <span>

#include "wherein/search/query.h"
#include "wherein/search/tokens.h"

namespace wherein {

struct ReadFilter {
  Filter filter;
  std::size_t tokens = 0;  // How many it took.
};

// A filter at the start of `tokens`, as a setting ("rating>=4") or in words ("before June 1990", "4 stars"). Throws
// QueryError for a setting with an unknown name or a bad value.
std::optional<ReadFilter> ParseFilter(std::span<const Token> tokens);

}  // namespace wherein
