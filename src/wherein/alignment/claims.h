#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/alignment/glossary.h"
#include "wherein/model/photo.h"

namespace wherein {

// The words of one photo that would name the same object. Claims compete for regions; the words of a claim do not.
struct WordClaim {
  std::string word;                  // The narrowest, as spelt.
  std::string key;                   // Its canonical form, under which the collection learns it.
  std::vector<std::string> aliases;  // Its synonyms and ancestors among the photo's words, as spelt.
  // The word whose meaning is looked for: "dog" for "dog|Rex".
  const Term* term = nullptr;
  bool spoken = true;  // False if only a label has the word, so that it may lie nowhere else.

  bool Names(std::string_view spelt) const;
};

// A photo's keywords beyond this many, the least likely to be visible, stay searchable but are not looked for.
inline constexpr int kMostClaims = 100;

// Each level of each keyword, then the nouns of the caption; as spelt, each once.
std::vector<std::string> SpokenWords(const Metadata& metadata);

// Of the photo's keywords, caption and labels.
std::vector<WordClaim> ClaimsOf(const Photo& photo, const Glossary& glossary);

}  // namespace wherein
