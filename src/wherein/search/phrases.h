#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/search/grammar.h"
#include "wherein/search/query.h"
#include "wherein/search/word_list.h"

namespace wherein {

// One or more words that act as a unit: "to the left of", "hot dog", "before 1990".
struct QueryPhrase {
  enum class Kind : std::uint8_t {
    kContent,  // A noun or an adjective.
    kGrammar,  // See `sense`.
    kFilter,
    kBox,
    kAbout,    // `text` describes the whole photo.
    kOrdinal,  // "#2", whose number is `sense.value`.
    kOpen,     // Parentheses, around attributes.
    kClose,
    kEnd,
  };

  Kind kind = Kind::kEnd;
  std::string text;
  bool quoted = false;
  Sense sense;
  Filter filter;
  Box box;
  std::size_t begin = 0;  // Bytes of the query.
  std::size_t end = 0;

  bool Is(Sense::Kind wanted) const { return kind == Kind::kGrammar && sense.kind == wanted; }
};

// At each point the longest phrase that the language, the library or the dictionary has. The last is a kEnd.
std::vector<QueryPhrase> SplitIntoPhrases(std::string_view text, const WordList& words);

}  // namespace wherein
