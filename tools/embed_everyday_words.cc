// Makes the embeddings that the program ships, after a change to everyday_words.txt or to the prompts:
//
//   embed_everyday_words src/wherein/lexicon/word_embeddings.bin [--all]
//
// Words that are shipped already keep their embedding, unless --all is given.

#include <algorithm>
#include <string_view>

#include "wherein/base/error.h"
#include "wherein/base/file.h"
#include "wherein/lexicon/embeddings.h"
#include "wherein/networks/text_encoder.h"

int main(int count, char** arguments) {
  using namespace wherein;
  const bool all = count == 3 && std::string_view(arguments[2]) == "--all";
  if (count != 2 && !all) {
    fmt::println(stderr, "usage: embed_everyday_words OUT [--all]");
    return 2;
  }
  const std::vector<std::string> words = WordsToShip();
  std::vector<std::string> fresh = words;
  if (!all) std::erase_if(fresh, [](const std::string& word) { return ShippedEmbedding(word).has_value(); });

  const TextEncoder encoder;
  const Matrix made = EmbedWords(fresh, [&](std::span<const std::string> texts) { return encoder.Embed(texts); });
  Matrix rows;
  for (const std::string& word : words) {
    const auto found = std::ranges::find(fresh, word);
    if (found == fresh.end()) {
      rows.AppendRow(ShippedEmbedding(word).value());
    } else {
      rows.AppendRow(made.Row(found - fresh.begin()));
    }
  }
  WriteFileDurably(arguments[1], EncodeShippedEmbeddings(words, rows));
  fmt::println("{} words, {} of them new", words.size(), fresh.size());
}
