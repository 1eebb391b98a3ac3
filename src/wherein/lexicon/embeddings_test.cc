#include "wherein/lexicon/embeddings.h"

#include <gtest/gtest.h>

#include "wherein/lexicon/everyday.h"
#include "wherein/lexicon/unlisted.h"
#include "wherein/model/detectors.h"

namespace wherein {
namespace {

TEST(ShippedEmbedding, CoversTheVocabulary) {
  for (const std::string& word : WordsToShip())
    EXPECT_TRUE(ShippedEmbedding(word)) << word << ": run embed_everyday_words";
  EXPECT_EQ(EverydayEmbeddings().rows(), EverydayWords().size());
  EXPECT_EQ(DetectorEmbeddings().rows(), DetectorNames().size());
  EXPECT_EQ(EverydayWords()[FindEverydayWord("Automobiles").value()].word, "car");
  EXPECT_FALSE(ShippedEmbedding("xk 7"));
}

TEST(PackEmbedding, KeepsSmallValuesBesideALargeOne) {
  std::vector<float> embedding(kEmbeddingSize);
  for (int at = 0; at < kEmbeddingSize; ++at) embedding[at] = at == 0 ? 100 : at % 7 - 3;
  Normalize(embedding);
  const std::string packed = PackEmbedding(embedding);
  EXPECT_GT(Dot(UnpackEmbedding(packed), embedding), 0.9999);
  EXPECT_EQ(PackEmbedding(UnpackEmbedding(packed)), packed);
}

TEST(EmbedWords, AveragesEachWordsOwnPrompts) {
  const Matrix rows = EmbedWords(std::vector<std::string>{"cow", "sky"}, [](std::span<const std::string> prompts) {
    Matrix answers(prompts.size(), kEmbeddingSize);
    for (int row = 0; row < answers.rows(); ++row) answers(row, prompts[row].contains("sky") ? 1 : 0) = 1;
    return answers;
  });
  EXPECT_FLOAT_EQ(rows(0, 0), 1);
  EXPECT_FLOAT_EQ(rows(1, 1), 1);
}

TEST(Unlisted, TakesAnEmbeddingForTheWordThatItIsLike) {
  EXPECT_EQ(Translate(ShippedEmbedding("dog").value()), "dog");
  EXPECT_EQ(Translate(ShippedEmbedding("modern").value()), std::nullopt);
  EXPECT_EQ(KindOfEmbedding(ShippedEmbedding("dog").value()).Likeliest(), WordKind::kThing);
  EXPECT_EQ(KindOfEmbedding(ShippedEmbedding("sand").value()).Likeliest(), WordKind::kStuff);
}

}  // namespace
}  // namespace wherein
