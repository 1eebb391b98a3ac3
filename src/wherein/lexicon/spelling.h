#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wherein {

// One spelling for the ways of typing a word: lower case in any script, Unicode-normalised, with single spaces for
// hyphens, underscores and blanks. Accents stay, since "Bär" is not "bar".
std::string Fold(std::string_view text);

// For comparing what someone typed on another keyboard: "dänemark" gives "danemark".
std::string WithoutAccents(std::string_view folded);

// The parts of a folded text between its spaces.
std::vector<std::string_view> SplitAtSpaces(std::string_view folded);

// The folded candidates that `typed` is a likely slip for, nearest first; ties keep their order.
std::vector<std::string> NearSpellings(std::string_view typed, std::span<const std::string> candidates, int limit = 3);

}  // namespace wherein
