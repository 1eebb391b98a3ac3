#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wherein {

// What people and cameras wrote about a whole photo. All text is UTF-8.
struct Metadata {
  // As spelt, each once. A hierarchy is one keyword, broadest first: "animal|dog|poodle".
  std::vector<std::string> keywords;
  std::string caption;
  std::string credit;
  std::string taken;  // "1987-06-21T14:30:00", or as much of its start as is known.
  std::optional<int> rating;

  bool operator==(const Metadata&) const = default;
};

// Adds the keywords that `metadata` lacks, and fills its empty fields.
void Absorb(Metadata& metadata, const Metadata& other);

}  // namespace wherein
