#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "wherein/lexicon/lexicon.h"

// What the text network can tell about a word that the dictionary does not list.
namespace wherein {

// The everyday English word that this is the embedding of in another language: "dog" for that of "Hund".
std::optional<std::string_view> Translate(std::span<const float> embedding);

// By a linear model, which tools/fit_word_kinds fits on English words and which carries over to other languages.
KindPrior KindOfEmbedding(std::span<const float> embedding);

}  // namespace wherein
