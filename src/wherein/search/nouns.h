#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/search/phrases.h"

namespace wherein {

// A noun and what describes it.
struct Noun {
  std::string word;
  std::vector<std::string> attributes;
  bool acts = false;  // A verb follows it, so the next noun is what it acts on: "dog chasing".
};

// The nouns of content phrases that stand side by side, such as "big red car", "beach dog" or "dog sleeping". Throws
// QueryError for a likely typo.
std::vector<Noun> ReadNouns(std::string_view text, std::span<const QueryPhrase> run, const WordList& words);

// The name under which a query holds an adjective: "big" is "large".
std::string AttributeOf(std::string_view adjective);

}  // namespace wherein
