#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/file.h"

namespace wherein {

// As UTF-8. The file is in the Unicode encoding that its byte-order mark declares, or else UTF-8.
std::string ReadText(const Path& path);

// Trimmed, with the empty ones, whatever ends them.
std::vector<std::string_view> Lines(std::string_view text);

// The line, counted from one, that `offset` is on.
std::size_t LineAt(std::string_view text, std::size_t offset);

// A word a line: line i names class i, and an empty line names none.
std::vector<std::string> ReadClassNames(const Path& path);

}  // namespace wherein
