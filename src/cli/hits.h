#pragma once

#include <span>

#include "cli/session.h"
#include "wherein/library/search.h"

namespace wherein {

// What the commands that list photos share.

// --limit and --sheet.
void AddListOptions(CLI::App& command, std::size_t& limit, Path& sheet);

// A link to the file, showing its path from the current folder if it lies below that.
Cell PathCell(const Hit& hit);

// "cow ×2, tree (guessed)", and for a partial match what it fails.
std::string DescribeMatches(const Hit& hit);

// Does nothing if `sheet` is empty.
void WriteSheet(Session& session, std::span<const Hit> hits, std::string_view title, const Path& sheet);

}  // namespace wherein
