#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What readers of metadata, tables and file names share.
namespace wherein {

inline char LowerAscii(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

inline std::string LowerAscii(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = LowerAscii(letter);
  return lower;
}

// Without the spaces, no-break spaces and control characters at either end.
std::string_view Trimmed(std::string_view text);

// Text as it is stored: valid UTF-8 with composed accents, trimmed, and one plain space for each run of white space.
std::string TidyText(std::string_view text);

// For comparing names: tidy, case-folded, and with full-width letters made plain.
std::string FoldedText(std::string_view text);

// The tidy parts that are not empty.
std::vector<std::string> SplitTidy(std::string_view text, std::string_view separators);

// A finite number in C's notation, with nothing after it.
std::optional<double> ParseNumber(std::string_view text);

// The start of "1987-06-21T14:30:00" from a date that begins with its year, or else nothing.
std::string IsoDate(std::string_view text);

// Adds a keyword, or a hierarchy whose levels `separator` parts, unless it is empty or there already.
void AddKeyword(std::vector<std::string>& keywords, std::string_view text, char separator = '|');

}  // namespace wherein
