#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wherein {

struct Token {
  enum class Kind : std::uint8_t {
    kWord,     // Folded. Commas and brackets are words too.
    kQuoted,   // Folded, and never the query language's own.
    kSetting,  // As typed, without quotes: "rating>=4", "folder:My Trips".
    kBox,      // What stands between square brackets.
  };

  Kind kind = Kind::kWord;
  std::string text;
  std::size_t begin = 0;  // Bytes of the query.
  std::size_t end = 0;
};

// Throws QueryError for a quote or bracket that is not closed.
std::vector<Token> Tokenize(std::string_view text);

// In double quotes, with those inside it doubled.
std::string Quoted(std::string_view text);

// The text of plain words, joined by spaces; unset if any token is of another kind.
std::optional<std::string> JoinWords(std::span<const Token> tokens);

// Only if the whole text is one, and it is finite and not negative.
std::optional<double> ParseQueryNumber(std::string_view text);

}  // namespace wherein
