#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/lexicon/lexicon.h"

namespace wherein {

// In how many photos a spelling is used, and how.
struct WordUse {
  std::uint32_t photos = 0;
  std::uint32_t tagged = 0;  // By a person, as a keyword or a label.
  std::uint32_t located = 0;
  std::uint32_t invisible = 0;

  WordUse& operator+=(const WordUse& other);
};

// A spelling of the library that answers a query's word.
struct Answer {
  std::string_view spelling;
  float closeness = 1;
  bool guesses_only = false;  // A near miss that is good enough for a guess, but not where a person chose the word.
};

// The words of one library, and which of them each word of a query means. Safe to share between threads.
class WordList {
 public:
  using Uses = std::map<std::string, WordUse, std::less<>>;

  WordList(const Uses& uses, Lexicon lexicon);

  const Lexicon& lexicon() const { return lexicon_; }

  // Of the word, its other spellings and its synonyms together.
  WordUse UseOf(std::string_view word) const;
  bool Has(std::string_view word) const { return UseOf(word).photos > 0; }

  // Whether the word names something that a part of a photo can show.
  bool IsVisible(std::string_view word) const;

  // Its spellings, its synonyms and its kinds: "animal" is answered by "Cows".
  std::shared_ptr<const std::vector<Answer>> AnswersTo(std::string_view word) const;

  // One entry a spelling in each, commonest first.
  std::span<const std::string> spellings() const { return spellings_; }
  std::span<const std::string> folded() const { return folded_; }
  std::span<const std::string> canonical() const { return canonical_; }

 private:
  std::vector<Answer> FindAnswers(std::string_view word) const;

  Lexicon lexicon_;
  std::vector<std::string> spellings_;
  std::vector<std::string> folded_;
  std::vector<std::string> canonical_;
  std::vector<std::optional<int>> everyday_;  // Of those that are ever guessed.
  Uses canonical_uses_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const std::vector<Answer>>, std::less<>> answers_;
};

}  // namespace wherein
