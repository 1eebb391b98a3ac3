#include "wherein/alignment/glossary.h"

#include <algorithm>
#include <mutex>

#include "wherein/lexicon/embeddings.h"
#include "wherein/lexicon/everyday.h"

namespace wherein {
namespace {

struct EverydayTable {
  std::vector<float> mean = std::vector<float>(kEmbeddingSize);
  Matrix centred = EverydayEmbeddings();
  // From a canonical word to the everyday words that are kinds of it.
  std::map<std::string, std::vector<int>, std::less<>> kinds;

  EverydayTable() {
    for (int row = 0; row < centred.rows(); ++row) AddScaled(mean, 1.0F / centred.rows(), centred.Row(row));
    const Lexicon plain;
    for (int row = 0; row < centred.rows(); ++row) {
      AddScaled(centred.Row(row), -1, mean);
      for (const std::string& ancestor : plain.Ancestors(EverydayWords()[row].word)) kinds[ancestor].push_back(row);
    }
    NormalizeRows(centred);
  }
};

void RelateToEverydayWords(Term& term) {
  static const EverydayTable table;
  Matrix direction;
  direction.AppendRow(term.senses.Row(0));
  if (Dot(direction.Row(0), direction.Row(0)) > 0) AddScaled(direction.Row(0), -1, table.mean);
  NormalizeRows(direction);
  term.closeness.assign_range(RowDots(direction, table.centred).values());

  term.kinship.resize(term.closeness.size());
  for (const std::string& ancestor : term.ancestors) {
    if (const auto place = FindEverydayWord(ancestor)) term.kinship[*place] = Kinship::kBroader;
  }
  if (const auto kinds = table.kinds.find(term.profile.noun); kinds != table.kinds.end()) {
    for (const int place : kinds->second) term.kinship[place] = Kinship::kSameOrNarrower;
  }
  if (const auto place = FindEverydayWord(term.Meant())) {
    term.kinship[*place] = Kinship::kSameOrNarrower;
    term.everyday = true;
    term.scenery = EverydayWords()[*place].scenery;
  }
}

}  // namespace

std::vector<std::string> TextsToEmbed(const Lexicon& lexicon, std::string_view word) {
  // Numbers and dates mean nothing to the text network, and archives have thousands of them.
  const std::string text = lexicon.TextToEmbed(word);
  if (text.find_first_not_of("0123456789 .,:/") == std::string::npos) return {};
  std::vector<std::string> texts{std::string(word)};
  texts.append_range(SensePhrases(text));
  return texts;
}

const Term& Glossary::Find(std::string_view word) const {
  {
    const std::shared_lock reading(mutex_);
    if (const auto found = terms_.find(word); found != terms_.end()) return found->second;
  }
  Term term = Make(word);
  const std::unique_lock writing(mutex_);
  return terms_.emplace(word, std::move(term)).first->second;
}

Term Glossary::Make(std::string_view word) const {
  const std::vector<std::string> texts = TextsToEmbed(lexicon_, word);
  Term term{.ancestors = lexicon_.Ancestors(word), .senses = texts.empty() ? Matrix(1, kEmbeddingSize) : embed_(texts)};
  term.profile = texts.empty() ? lexicon_.Profile(word) : lexicon_.Profile(word, term.senses.Row(0));
  if (term.profile.noun != term.key() && !std::ranges::contains(term.ancestors, term.profile.noun)) {
    term.ancestors.insert(term.ancestors.begin(), term.profile.noun);
  }
  RelateToEverydayWords(term);
  return term;
}

}  // namespace wherein
