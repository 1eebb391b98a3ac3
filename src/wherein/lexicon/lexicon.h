#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/model/word_setting.h"

namespace wherein {

// What a word probably names, before any photo is seen. The three sum to one.
struct KindPrior {
  float thing = 0;
  float stuff = 0;
  float invisible = 0;

  float Visible() const { return thing + stuff; }
  // Invisible when that is more likely than not.
  WordKind Likeliest() const;
};

// A built-in detector that a word wakes (Del Pero et al. 2011, section 4).
struct DetectorMatch {
  enum class Relation : std::uint8_t {
    kSame,      // "automobile" and the car detector.
    kNarrower,  // "poodle" and the dog detector: a detection may be some other dog.
    kBroader,   // "animal" and the dog detector: other detectors match too, and some animals have none.
  };

  std::uint8_t detector = 0;  // A place in DetectorNames().
  Relation relation = Relation::kSame;
  // The chance that the word is meant in the sense that this detector finds. Well under one for "crane" and "mouse",
  // where a silent detector says little and the photo has to decide.
  float share = 1;
};

// A noun with the adjectives before it: "big red car". "hot dog" is one noun.
struct Phrase {
  std::vector<std::string> adjectives;  // Folded.
  std::string noun;                     // Folded, and still plural if it was.
};

struct WordProfile {
  std::string canonical;                // Of the whole word: "red car" for "Red automobiles".
  std::string noun;                     // Canonical, without the adjectives: "car".
  std::vector<std::string> adjectives;  // "red".
  bool plural = false;
  bool in_dictionary = false;  // False for jargon, most names and other languages.
  std::string translation;     // The everyday English word that it seems to mean, if it is in no dictionary.
  KindPrior kind;
  bool kind_is_set = false;  // By the user, so no evidence should overrule it.
  std::vector<DetectorMatch> detectors;
};

// From a folded word of another language to the everyday English word that the text network takes it for.
using Translations = std::map<std::string, std::string, std::less<>>;

// What words mean: WordNet and the everyday vocabulary, overruled by what the user has said. Cheap to make, and safe
// to share between threads. Every function takes words as people spell them, and costs a few microseconds.
class Lexicon {
 public:
  Lexicon() = default;
  explicit Lexicon(std::span<const WordSetting> settings, Translations translations = {});

  // The form that a word's spellings, plural and synonyms share: "Automobiles" gives "car" and "people" "person".
  // A canonical form is its own canonical form.
  std::string Canonical(std::string_view word) const;

  // With the word's text embedding, one that no dictionary has still gets a kind, and detectors if it is another
  // language's name for something ("Hund").
  WordProfile Profile(std::string_view word, std::span<const float> embedding = {}) const;

  // Whether every `word` is a `broader`: a poodle is a dog, an animal and a poodle; a red car is a car; Paris is a
  // city.
  bool IsA(std::string_view word, std::string_view broader) const;

  // The places in `words`, which must be canonical, of those that are a `broader`. Faster than asking one by one.
  std::vector<int> KindsOf(std::string_view broader, std::span<const std::string> words) const;

  // The canonical words that `word` is a kind of, nearest first, without itself and without those too broad to
  // search by, such as "entity".
  std::vector<std::string> Ancestors(std::string_view word) const;

  // What the text network is asked for this word: the user's description of it, else its canonical form.
  std::string TextToEmbed(std::string_view word) const;

 private:
  const WordSetting* SettingOf(std::string_view canonical) const;
  std::string Meant(std::string_view word) const;

  std::map<std::string, std::string, std::less<>> synonyms_;
  std::map<std::string, WordSetting, std::less<>> settings_;
  Translations translations_;
};

// English grammar, which no setting changes.

// Folded and singular: "Station Wagons" gives "station wagon". "glasses" and words that no dictionary has stay.
std::string Singular(std::string_view word);

// Whether the dictionary has this word or compound ("traffic lights"), in any number.
bool IsNoun(std::string_view word);

// Whether the word can describe a noun that follows it: "red", "wooden", "parked", "sleeping", and materials.
bool IsAdjective(std::string_view word);

// Whether it is an English word of any part of speech, and so not a typo.
bool IsEnglish(std::string_view word);

Phrase SplitAdjectives(std::string_view text);

// The phrases of a caption that may name something visible, each once: "A man rides two brown horses on the beach"
// gives "man", "brown horses" and "beach".
std::vector<std::string> CaptionNouns(std::string_view caption);

// For a word with several visible meanings, a phrase for each that the text network can tell apart, likeliest first:
// "crane" gives "crane bird" and "crane lifting device". Empty for other words.
std::vector<std::string> SensePhrases(std::string_view word);

// What a word that nothing knows may be a slip for: one of `library_words` (folded) if any is near, else an everyday
// word. Nearest first.
std::vector<std::string> SuggestWords(std::string_view typed, std::span<const std::string> library_words);

}  // namespace wherein
