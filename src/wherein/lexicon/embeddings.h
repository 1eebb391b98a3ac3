#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/matrix.h"

namespace wherein {

inline constexpr int kEmbeddingSize = 768;

// The text network: a unit row for each text.
using EmbedTexts = std::function<Matrix(std::span<const std::string>)>;

// A unit row for each folded word or phrase: the mean of a few prompts about it, which is steadier than any one.
Matrix EmbedWords(std::span<const std::string> words, const EmbedTexts& embed);

// The same, ready made, for the canonical forms of the everyday words, the detectors' names and common adjectives.
std::optional<std::vector<float>> ShippedEmbedding(std::string_view folded);

// The words and phrases that have a shipped embedding, or should have.
std::vector<std::string> WordsToShip();

// What ShippedEmbedding reads: `words` with their rows of `embeddings`.
std::string EncodeShippedEmbeddings(std::span<const std::string> words, const Matrix& embeddings);

// A byte a value. What is shipped or stored goes through these, so a word has one embedding wherever it comes from.
std::string PackEmbedding(std::span<const float> embedding);
std::vector<float> UnpackEmbedding(std::string_view packed);

}  // namespace wherein
