#pragma once

#include <string_view>

#include "wherein/lexicon/dictionary.h"
#include "wherein/lexicon/lexicon.h"

// How the dictionary reads inflected words and phrases. Every argument is folded. Other modules use lexicon.h.
namespace wherein::dictionary {

struct Noun {
  const Word* word = nullptr;
  bool plural = false;

  explicit operator bool() const { return word != nullptr; }
};

// The noun that is the whole of `folded`, which may be plural or run together ("tvmonitors").
Noun FindNoun(std::string_view folded);

// The noun that a phrase is about: "wall" in "garden wall", "cow" in "herd of cows".
struct Head {
  Noun noun;
  // What stands around the noun. Both are empty when it is the whole phrase.
  std::string_view before;
  std::string_view after;

  bool whole() const { return before.empty() && after.empty(); }
};
Head FindHead(std::string_view folded);

// The verb that `folded` is a form of: "ride" for "rides" and "riding".
const Word* FindVerb(std::string_view folded);

// Articles, pronouns, prepositions, numbers and the like, many of which WordNet lists as nouns or adjectives.
bool IsFunctionWord(std::string_view folded);

// The chance that it is used as a noun at all: low for "happy" and "travel".
float NounShare(const Word& word);

KindPrior KindOf(const Word& noun);

inline bool IsVisible(const Word& noun) { return KindOf(noun).Visible() >= 0.5F; }

inline bool StartsWithDigit(std::string_view text) {
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

}  // namespace wherein::dictionary
