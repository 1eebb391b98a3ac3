#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/error.h"
#include "wherein/scene/relations.h"

namespace wherein {

inline constexpr std::size_t kMostQueryBytes = 8000;
inline constexpr std::size_t kMostThings = 24;
inline constexpr std::size_t kMostLinks = 96;
inline constexpr std::size_t kMostFilters = 24;
// Of one thing: its words, its attributes, its places.
inline constexpr std::size_t kMostDetails = 8;

struct Count {
  static constexpr int kUnlimited = std::numeric_limits<int>::max();

  int least = 1;
  int most = kUnlimited;

  bool Any() const { return least == 1 && most == kUnlimited; }
  bool operator==(const Count&) const = default;
};

// The attribute that ranks by plain area, and the word for any part of the picture: "empty space".
inline constexpr std::string_view kEmpty = "empty";
inline constexpr std::string_view kAnywhere = "space";

// A node of the query. Different things are different objects.
struct Thing {
  std::vector<std::string> words;  // Any one of them: "cat or dog".
  std::vector<std::string> attributes;
  std::vector<Place> places;
  std::optional<Box> box;  // Where it was drawn.
  Count count;
  bool absent = false;       // No object may fit this thing with all its attributes, places and links.
  bool whole_photo = false;  // It describes the picture, not a part of it: "birthday party".

  bool operator==(const Thing&) const = default;
};

// An edge of the query, between places in Query::things.
struct Link {
  int subject = 0;
  Relation relation = Relation::kNear;
  int object = 0;
  int second_object = -1;  // Of "between".
  bool negated = false;

  bool Mentions(int thing) const { return subject == thing || object == thing || second_object == thing; }
  bool operator==(const Link&) const = default;
};

// A condition on the whole photo.
struct Filter {
  enum class Kind : std::uint8_t {
    kKeyword,  // `text`.
    kFolder,   // `text` is one or more whole names of the path.
    kDate,     // As YYYYMMDD.
    kYear,     // Taken in the year `text`, or with it as a keyword.
    kRating,
    kWidth,
    kHeight,
    kMegapixels,
    kHorizontal,
    kVertical,
    kSquare,
    kPanorama,
  };

  Kind kind = Kind::kKeyword;
  std::string text;
  double least = -std::numeric_limits<double>::infinity();  // Both ends are inside the range.
  double most = std::numeric_limits<double>::infinity();
  bool negated = false;

  bool operator==(const Filter&) const = default;
};

// What text, boxes on an example and boxes on a canvas all become.
struct Query {
  std::vector<Thing> things;
  std::vector<Link> links;
  std::vector<Filter> filters;

  bool operator==(const Query&) const = default;
};

// One clause of a query's text. A query stays valid when one is removed.
struct QueryPart {
  enum class Kind : std::uint8_t { kThing, kRelation, kAbsence, kFilter };

  Kind kind = Kind::kThing;
  std::string text;
  std::vector<int> things;  // Those that it mentions.
};

std::string_view Name(QueryPart::Kind kind);

// Text that cannot be understood. The message quotes the word at fault.
class QueryError : public UsageError {
 public:
  QueryError(const std::string& message, std::size_t position, std::size_t length, std::string suggestion = {})
      : UsageError(message), position(position), length(length), suggestion(std::move(suggestion)) {}

  std::size_t position;  // In bytes of the text.
  std::size_t length;
  std::string suggestion;  // The whole text, with a likely typo mended; or empty.
};

}  // namespace wherein
