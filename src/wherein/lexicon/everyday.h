#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "wherein/base/matrix.h"
#include "wherein/model/word_setting.h"

namespace wherein {

// A word for something that photo archives often show.
struct EverydayWord {
  std::string_view word;  // Folded, and fit to show.
  WordKind kind = WordKind::kThing;
  // Backdrop, such as sky, wall or hedge, which photos hold whether or not anyone mentions it.
  bool scenery = false;
  std::optional<std::uint8_t> detector;  // The one that finds it or its kind: a place in DetectorNames().
};

// Several hundred words, no two of them synonyms. Every detector has a word here.
std::span<const EverydayWord> EverydayWords();

// The place in EverydayWords() of this word, its plural or a synonym.
std::optional<int> FindEverydayWord(std::string_view word);

// A unit row for each of EverydayWords(), and for each of DetectorNames().
const Matrix& EverydayEmbeddings();
const Matrix& DetectorEmbeddings();

}  // namespace wherein
