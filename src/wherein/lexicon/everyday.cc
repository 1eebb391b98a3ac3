#include "wherein/lexicon/everyday.h"

#include <algorithm>

#include "wherein/base/error.h"
#include "wherein/lexicon/detector_senses.h"
#include "wherein/lexicon/embeddings.h"
#include "wherein/model/detectors.h"

namespace wherein {
namespace {

void AppendShipped(Matrix& embeddings, std::string_view word) {
  const auto embedding = ShippedEmbedding(word);
  Check(embedding.has_value(), "a shipped embedding for every everyday word and detector");
  embeddings.AppendRow(*embedding);
}

}  // namespace

std::span<const EverydayWord> EverydayWords() {
  static const std::vector<EverydayWord> words = [] {
    std::vector<EverydayWord> found;
    for (const dictionary::EverydayEntry& entry : dictionary::EverydayEntries()) {
      EverydayWord& word =
          found.emplace_back(entry.word().text(), entry.stuff ? WordKind::kStuff : WordKind::kThing, entry.scenery);
      for (const DetectorMatch& match : DetectorsOf(entry.word())) {
        if (match.relation != DetectorMatch::Relation::kBroader && match.share > 0.5F) word.detector = match.detector;
      }
    }
    return found;
  }();
  return words;
}

std::optional<int> FindEverydayWord(std::string_view word) {
  const auto words = EverydayWords();
  const auto found = std::ranges::find(words, Lexicon().Canonical(word), &EverydayWord::word);
  return found == words.end() ? std::nullopt : std::optional<int>(found - words.begin());
}

const Matrix& EverydayEmbeddings() {
  static const Matrix embeddings = [] {
    Matrix rows;
    for (const EverydayWord& entry : EverydayWords()) AppendShipped(rows, entry.word);
    return rows;
  }();
  return embeddings;
}

const Matrix& DetectorEmbeddings() {
  static const Matrix embeddings = [] {
    Matrix rows;
    for (const std::string_view name : DetectorNames()) AppendShipped(rows, Lexicon().Canonical(Unambiguous(name)));
    return rows;
  }();
  return embeddings;
}

}  // namespace wherein
