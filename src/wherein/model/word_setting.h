#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wherein {

// Stored by number: add new kinds at the end.
enum class WordKind : std::uint8_t {
  kThing,      // Can be counted: a cow.
  kStuff,      // Has an extent but no number: grass.
  kInvisible,  // Names nothing that a photo shows: 1987.
};

// What the user has said about a word.
struct WordSetting {
  std::string word;
  std::optional<WordKind> kind;
  std::string same_as;      // The word that this one is a synonym of.
  std::string description;  // What it looks like, for jargon.

  bool operator==(const WordSetting&) const = default;
};

}  // namespace wherein
