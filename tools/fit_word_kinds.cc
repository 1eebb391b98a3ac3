// Fits the model that tells a word's kind from its embedding, on words whose kind the dictionary is sure of:
//
//   fit_word_kinds src/wherein/lexicon/word_kinds.bin LIBRARY
//
// LIBRARY is any folder. It keeps the embeddings, so that a second run is quick.

#include <algorithm>
#include <array>

#include "wherein/base/bytes.h"
#include "wherein/lexicon/dictionary.h"
#include "wherein/lexicon/everyday.h"
#include "wherein/library/library.h"
#include "wherein/library/vocabulary.h"
#include "wherein/scene/ridge.h"

namespace wherein {
namespace {

// Rarer words are ones that the network may not know.
constexpr int kLeastUses = 4;
constexpr float kRidge = 0.1F;

void AppendSpread(std::vector<std::string>& words, const std::vector<std::string>& from, std::size_t count) {
  count = std::min(count, from.size());
  for (std::size_t taken = 0; taken < count; ++taken) words.push_back(from[taken * from.size() / count]);
}

// Every everyday word, and an even spread of other things, stuff, places and abstractions.
std::vector<std::string> ExampleWords() {
  const Lexicon lexicon;
  std::vector<std::string> things;
  std::vector<std::string> stuff;
  std::vector<std::string> places;
  std::vector<std::string> abstractions;
  for (const dictionary::Word& word : dictionary::Words()) {
    if (word.everyday || word.as_noun + word.as_adjective < kLeastUses || word.text().contains(' ')) continue;
    const WordProfile profile = lexicon.Profile(word.text());
    if (profile.canonical != word.text()) continue;
    if (profile.kind.thing > 0.8F) things.push_back(profile.canonical);
    if (profile.kind.stuff > 0.55F) stuff.push_back(profile.canonical);
    if (profile.kind.invisible > 0.9F) {
      (lexicon.IsA(word.text(), "district") ? places : abstractions).push_back(profile.canonical);
    }
  }
  std::vector<std::string> words;
  for (const EverydayWord& entry : EverydayWords()) words.emplace_back(entry.word);
  AppendSpread(words, things, 100);
  AppendSpread(words, stuff, 40);
  AppendSpread(words, places, 80);
  AppendSpread(words, abstractions, 280);
  return words;
}

// Ridge regression from embeddings to the chances of thing and stuff: two rows of weights, each ending in its bias.
Matrix Fit(const std::vector<std::string>& words, const Matrix& embeddings) {
  Matrix inputs;
  Matrix kinds;
  for (int row = 0; row < embeddings.rows(); ++row) {
    std::vector<float> input(embeddings.Row(row).begin(), embeddings.Row(row).end());
    input.push_back(1);
    inputs.AppendRow(input);
    const KindPrior kind = Lexicon().Profile(words[row]).kind;
    kinds.AppendRow(std::array{kind.thing, kind.stuff});
  }
  return FitRidge(inputs, kinds, kRidge);
}

}  // namespace
}  // namespace wherein

int main(int count, char** arguments) {
  using namespace wherein;
  if (count != 3) {
    fmt::println(stderr, "usage: fit_word_kinds OUT LIBRARY");
    return 2;
  }
  Library library({.folder = arguments[2]});
  const std::vector<std::string> words = ExampleWords();
  const Matrix weights = Fit(words, WordEmbeddings(library, words));
  WriteFileDurably(arguments[1], AsBytes(weights.values()));
  fmt::println("Fitted on {} words", words.size());
}
