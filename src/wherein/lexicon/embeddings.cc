#include "wherein/lexicon/embeddings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "wherein/base/bytes.h"
#include "wherein/lexicon/dictionary.h"
#include "wherein/lexicon/lexicon.h"

namespace wherein {
namespace embedded {
std::string_view WordEmbeddings();
}

namespace {

constexpr int kPromptsPerWord = 3;
constexpr float kLargestCode = 127;

}  // namespace

Matrix EmbedWords(std::span<const std::string> words, const EmbedTexts& embed) {
  std::vector<std::string> prompts;
  for (const std::string& word : words) {
    prompts.insert(prompts.end(), {"a photo of a " + word + ".", "a photo of " + word + ".", word});
  }
  const Matrix rows = embed(prompts);
  Matrix means(words.size(), kEmbeddingSize);
  for (int row = 0; row < rows.rows(); ++row) AddScaled(means.Row(row / kPromptsPerWord), 1, rows.Row(row));
  NormalizeRows(means);
  return means;
}

std::optional<std::vector<float>> ShippedEmbedding(std::string_view folded) {
  static const auto shipped = [] {
    std::map<std::string_view, std::string_view> packed;
    for (ByteReader reader(embedded::WordEmbeddings()); !reader.done();) {
      const std::string_view word = reader.GetText();
      packed[word] = reader.GetText();
    }
    return packed;
  }();
  const auto found = shipped.find(folded);
  if (found == shipped.end()) return std::nullopt;
  return UnpackEmbedding(found->second);
}

std::vector<std::string> WordsToShip() {
  std::vector<std::string> words;
  for (const dictionary::Word& word : dictionary::Words()) {
    if (word.everyday || word.adjective_of_looks) words.push_back(Lexicon().Canonical(word.text()));
  }
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

std::string EncodeShippedEmbeddings(std::span<const std::string> words, const Matrix& embeddings) {
  ByteWriter writer;
  for (int row = 0; row < embeddings.rows(); ++row) {
    writer.PutText(words[row]);
    writer.PutText(PackEmbedding(embeddings.Row(row)));
  }
  return writer.Finish();
}

// A few of SigLIP's values are twenty times the rest, so the codes are square roots, which keep the small ones apart.
std::string PackEmbedding(std::span<const float> embedding) {
  float largest = 1e-9F;
  for (const float value : embedding) largest = std::max(largest, std::abs(value));
  std::string packed;
  for (const float value : embedding) {
    const float code = std::copysign(kLargestCode * std::sqrt(std::abs(value) / largest), value);
    packed += static_cast<char>(static_cast<std::int8_t>(std::lround(code)));
  }
  return packed;
}

std::vector<float> UnpackEmbedding(std::string_view packed) {
  std::vector<float> embedding(packed.size());
  std::ranges::transform(packed, embedding.begin(), [](char byte) {
    const float code = static_cast<std::int8_t>(byte);
    return code * std::abs(code);
  });
  Normalize(embedding);
  return embedding;
}

}  // namespace wherein
