#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/mask.h"
#include "wherein/model/perception.h"
#include "wherein/model/photo.h"

namespace wherein {

// How an object is known.
enum class Source : std::uint8_t { kKeyword, kGuessed, kImported, kCorrected };

std::string_view Name(Source source);

struct Attribute {
  std::string name;
  float confidence = 1;

  bool operator==(const Attribute&) const = default;
};

// One thing, or one stretch of stuff such as sky.
struct Object {
  std::string word;                  // As the user spelt it, unless guessed.
  std::vector<std::string> aliases;  // The photo's other keywords that name this object: synonyms and ancestors.
  Source source = Source::kKeyword;
  float confidence = 1;  // The probability that the word is right.
  Extent extent;
  std::vector<RegionIndex> regions;    // Empty for a photo that is not perceived.
  std::optional<std::uint32_t> label;  // Its place in Photo::labels, whose mask then outranks the regions.
  std::vector<Attribute> attributes;

  bool operator==(const Object&) const = default;
};

enum class KeywordState : std::uint8_t {
  kWaiting,    // The photo is not perceived yet.
  kLocated,    // An object has it as word or alias.
  kNotFound,   // It names something visible that does not seem to be in this photo.
  kInvisible,  // It names nothing visible: a place, a date, a mood.
};

std::string_view Name(KeywordState state);

// Where a keyword is, if it is there at all. Too unsure for a mask, and yet better for ranking than nothing.
struct Hunch {
  Extent extent;
  float confidence = 0;

  bool operator==(const Hunch&) const = default;
};

struct KeywordOutcome {
  std::string word;  // One level of a keyword, or a word taken from the caption.
  KeywordState state = KeywordState::kWaiting;
  float presence = 0;          // The probability that it can be seen in this photo.
  std::optional<Hunch> hunch;  // Only if it is not found.

  bool operator==(const KeywordOutcome&) const = default;
};

// What is where in one photo. Derived, so it can always be made again.
struct Scene {
  std::vector<Object> objects;
  std::vector<KeywordOutcome> keywords;
  // For each region, the probability that its label, or its lack of one, is right; out of 255.
  std::vector<std::uint8_t> region_confidence;

  bool operator==(const Scene&) const = default;
};

// The object that an imported or corrected label stands for, before any region is given to it.
Object ObjectOfLabel(const Photo& photo, std::uint32_t label);

// The scene of a photo that is not perceived: its labels as objects, and its keywords waiting.
Scene SceneWithoutPixels(const Photo& photo);

// An object's own mask, else its regions, else its box. `region_map` is empty for a photo that is not perceived.
Mask MaskOf(const Object& object, const Photo& photo, const Grid<RegionIndex>& region_map);

}  // namespace wherein
