#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/matrix.h"
#include "wherein/lexicon/lexicon.h"

namespace wherein {

// What an everyday word is to a term.
enum class Kinship : std::uint8_t { kNone, kBroader, kSameOrNarrower };

// All that alignment knows about a word before it sees a photo.
struct Term {
  WordProfile profile;
  std::vector<std::string> ancestors;
  // A unit row for the word, then one for each of its senses if it has several. Zeros for a word such as "1987".
  Matrix senses;
  // For each of EverydayWords().
  std::vector<Kinship> kinship;
  std::vector<float> closeness;  // The cosine of the two embeddings, without what all words have in common.
  bool everyday = false;
  bool scenery = false;

  const std::string& key() const { return profile.canonical; }
  // Whether a dictionary, the text network or the user has said what it means.
  bool Understood() const { return profile.in_dictionary || !profile.translation.empty(); }
  // In English, without adjectives.
  const std::string& Meant() const { return profile.translation.empty() ? profile.noun : profile.translation; }
  bool IsJargon() const { return !Understood() && profile.kind.Visible() > 0.1F; }
  bool RuledInvisible() const { return profile.kind_is_set && profile.kind.Visible() < 0.5F; }
};

// A unit row for a word, as spelt, and for as many of the senses after it as can be had cheaply.
using WordEmbedder = std::function<Matrix(std::span<const std::string>)>;

// What a glossary will ask its embedder for this word, so that many can be embedded at once beforehand.
std::vector<std::string> TextsToEmbed(const Lexicon& lexicon, std::string_view word);

// Makes each term when it is first asked for. Safe to share between threads.
class Glossary {
 public:
  Glossary(Lexicon lexicon, WordEmbedder embed) : lexicon_(std::move(lexicon)), embed_(std::move(embed)) {}

  // The term lives as long as the glossary.
  const Term& Find(std::string_view word) const;

  const Lexicon& lexicon() const { return lexicon_; }

 private:
  Term Make(std::string_view word) const;

  Lexicon lexicon_;
  WordEmbedder embed_;
  mutable std::shared_mutex mutex_;
  mutable std::map<std::string, Term, std::less<>> terms_;
};

}  // namespace wherein
