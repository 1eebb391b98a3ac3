#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wherein {

class WordList;

struct Completion {
  std::string text;        // The whole query, with its last word completed.
  std::string word;        // The completed word or phrase alone.
  std::size_t photos = 0;  // Zero for a word of the query language.
};

std::vector<Completion> Complete(std::string_view typed, const WordList& words, std::size_t limit);

}  // namespace wherein
