#include "wherein/library/vocabulary.h"

#include <gtest/gtest.h>

#include "wherein/lexicon/embeddings.h"
#include "wherein/library/library.h"
#include "wherein/model/detectors.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

using Words = std::vector<std::string>;

// Loading a network from an empty folder of weights is an error.
Library WithoutNetworks(const TemporaryFolder& folder) {
  return Library({.folder = folder.path() / "library", .weights_folder = folder.path()});
}

TEST(WordEmbeddings, NeedNoNetworkForEverydayWordsOrTheirDescriptions) {
  const TemporaryFolder folder;
  Library library = WithoutNetworks(folder);
  SaveWordSetting(*library.Connect(), {.word = "XK-7", .description = "Lighthouse"});
  const Matrix rows = WordEmbeddings(library, Words{"Automobiles", "car", "xk 7", "lighthouse"});
  EXPECT_GT(Dot(rows.Row(0), rows.Row(1)), 0.9999);
  EXPECT_GT(Dot(rows.Row(2), rows.Row(3)), 0.9999);
  EXPECT_LT(Dot(rows.Row(1), rows.Row(3)), 0.95);
  EXPECT_FALSE(KnownEmbedding(library, "gondola"));
  EXPECT_THROW(WordEmbeddings(library, Words{"gondola"}), Error);
}

TEST(WordEmbeddings, AreKeptAndCarryOtherLanguagesToTheirDetectorsAndKinds) {
  const TemporaryFolder folder;
  const Words words{"Hund", "猫", "vélo", "Urlaub", "Dänemark", "liberté", "Nähmaschine"};
  Matrix made;
  {
    Library library({.folder = folder.path() / "library"});
    made = WordEmbeddings(library, words);
    const Matrix dog =
        EmbedWords(Words{"dog"}, [&](std::span<const std::string> texts) { return TextEmbeddings(library, texts); });
    EXPECT_GT(Dot(dog.Row(0), ShippedEmbedding("dog").value()), 0.995) << "run embed_everyday_words --all";
  }

  Library library = WithoutNetworks(folder);
  EXPECT_EQ(WordEmbeddings(library, words), made);
  const Lexicon lexicon = LibraryLexicon(library);
  const Words detectors{"dog", "cat", "bicycle"};
  for (int row = 0; row < 3; ++row) {
    const WordProfile profile = lexicon.Profile(words[row]);
    ASSERT_EQ(profile.detectors.size(), 1) << words[row];
    EXPECT_EQ(DetectorNames()[profile.detectors[0].detector], detectors[row]);
  }
  EXPECT_TRUE(lexicon.IsA("Hund", "animal"));
  for (int row = 3; row < 6; ++row) {
    EXPECT_EQ(lexicon.Profile(words[row], made.Row(row)).kind.Likeliest(), WordKind::kInvisible) << words[row];
  }
  EXPECT_EQ(lexicon.Profile(words[6], made.Row(6)).kind.Likeliest(), WordKind::kThing);
}

}  // namespace
}  // namespace wherein
