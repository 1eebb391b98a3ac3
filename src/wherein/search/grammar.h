#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace wherein {

// What a fixed phrase of the query language does.
struct Sense {
  enum class Kind : std::uint8_t {
    kFiller,  // Says nothing about the photo: "the", "show me".
    kComma,
    kAnd,
    kWith,
    kOr,
    kOf,
    kNo,
    kAnother,
    kNumber,           // `value` exactly.
    kMany,             // `value` or more.
    kAtLeast,          // The number that follows, plus `value`.
    kAtMost,           // The same.
    kRelation,         // `value` is a Relation.
    kInverseRelation,  // The same, from the object to the subject: "containing".
    kPlace,            // `value` has a bit for each Place.
    kShape,            // `value` is a Filter::Kind.
    kEmptySpace,
    kUnknownRelation,  // Plainly meant as a relation, but not one that boxes can judge.
  };

  Kind kind = Kind::kFiller;
  int value = 0;
};

inline constexpr int kLongestPhrase = 9;  // In words.

// Null unless the folded phrase is the query language's own.
const Sense* FindSense(std::string_view phrase);

// The usual spelling of each relation, place and shape, for completion and for mending typos.
std::span<const std::string_view> CommonPhrases();

}  // namespace wherein
