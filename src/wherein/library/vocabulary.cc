#include "wherein/library/vocabulary.h"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "wherein/lexicon/embeddings.h"
#include "wherein/library/library.h"
#include "wherein/networks/text_encoder.h"
#include "wherein/store/state.h"
#include "wherein/store/words.h"

namespace wherein {
namespace {

static_assert(kEmbeddingSize == kMeaningWidth);

constexpr std::string_view kTranslationKeys = "lexicon/translation/";
// About a second of work, which is what Ctrl-C may lose.
constexpr std::size_t kWordsPerBatch = 32;

struct LoadedTextEncoder {
  std::mutex mutex;
  std::unique_ptr<TextEncoder> encoder;
};

const TextEncoder& LibraryTextEncoder(Library& library, const Monitor& monitor) {
  auto& loaded = library.Cache<LoadedTextEncoder>();
  const std::scoped_lock lock(loaded.mutex);
  if (!loaded.encoder)
    loaded.encoder = std::make_unique<TextEncoder>(WeightsOptions{library.weights_folder()}, monitor);
  return *loaded.encoder;
}

std::optional<std::vector<float>> ShippedOrStored(Store& store, std::string_view text) {
  if (auto shipped = ShippedEmbedding(text)) return shipped;
  const std::optional<std::string> stored = LoadEmbedding(store, text);
  if (!stored || stored->size() != kEmbeddingSize) return std::nullopt;
  return UnpackEmbedding(*stored);
}

void EmbedAndStore(Library& library, std::span<const std::string> texts, const Monitor& monitor) {
  const TextEncoder& encoder = LibraryTextEncoder(library, monitor);
  const Matrix rows = EmbedWords(texts, [&](std::span<const std::string> prompts) { return encoder.Embed(prompts); });
  const auto store = library.Connect();
  Transaction transaction(*store);
  for (int row = 0; row < rows.rows(); ++row) {
    const std::string packed = PackEmbedding(rows.Row(row));
    SaveEmbedding(*store, texts[row], packed);
    const WordProfile profile = Lexicon().Profile(texts[row], UnpackEmbedding(packed));
    if (profile.translation.empty() || !profile.adjectives.empty()) continue;
    SaveState(*store, std::string(kTranslationKeys) + texts[row], profile.translation);
  }
  transaction.Commit();
}

}  // namespace

Lexicon LibraryLexicon(Library& library) {
  const auto store = library.Connect();
  const Snapshot snapshot(*store);
  Translations translations;
  for (const std::string& key : ListStateKeys(*store, kTranslationKeys)) {
    translations[key.substr(kTranslationKeys.size())] = LoadState(*store, key).value_or("");
  }
  return Lexicon(LoadWordSettings(*store), std::move(translations));
}

Matrix WordEmbeddings(Library& library, std::span<const std::string> words, const Monitor& monitor) {
  const auto store = library.Connect();
  const Lexicon lexicon(LoadWordSettings(*store));
  Matrix embeddings(words.size(), kEmbeddingSize);
  std::map<std::string, std::vector<int>> missing_rows;
  for (int row = 0; row < embeddings.rows(); ++row) {
    const std::string text = lexicon.TextToEmbed(words[row]);
    if (const auto known = ShippedOrStored(*store, text)) {
      std::ranges::copy(*known, embeddings.Row(row).begin());
    } else {
      missing_rows[text].push_back(row);
    }
  }

  std::vector<std::string> missing;
  missing.reserve(missing_rows.size());
  for (const auto& [text, rows] : missing_rows) missing.push_back(text);
  for (std::size_t done = 0; done < missing.size();) {
    monitor.ThrowIfStopping();
    const auto batch = std::span(missing).subspan(done, std::min(kWordsPerBatch, missing.size() - done));
    EmbedAndStore(library, batch, monitor);
    for (const std::string& text : batch) {
      const std::vector<float> embedding = ShippedOrStored(*store, text).value();
      for (const int row : missing_rows[text]) std::ranges::copy(embedding, embeddings.Row(row).begin());
    }
    done += batch.size();
    if (missing.size() > kWordsPerBatch) monitor.Report("Learning new words", done, missing.size());
  }
  return embeddings;
}

std::optional<std::vector<float>> KnownEmbedding(Library& library, std::string_view word) {
  const auto store = library.Connect();
  return ShippedOrStored(*store, Lexicon(LoadWordSettings(*store)).TextToEmbed(word));
}

Matrix TextEmbeddings(Library& library, std::span<const std::string> texts, const Monitor& monitor) {
  return LibraryTextEncoder(library, monitor).Embed(texts);
}

}  // namespace wherein
