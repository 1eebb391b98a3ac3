#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/ids.h"
#include "wherein/model/scene.h"

namespace wherein {

// An object of a hit, and the thing of the query that it answers.
struct Match {
  std::string word;  // The object's own: "cow" for a query's "animal".
  int thing = 0;     // A place in Query::things.
  Box box;           // Fractions.
  Source source = Source::kKeyword;
  float confidence = 0;
  std::optional<std::uint32_t> object;  // Its place in Scene::objects; unset if the scene has no object for it.
};

// A hit, as far as the index knows it.
struct FoundPhoto {
  PhotoId photo{};
  float score = 0;
  bool partial = false;
  std::vector<std::string> unmet;
  std::vector<Match> matches;
};

class Segment;
struct Entry;
Match MatchOf(const Segment& segment, const Entry& entry, int thing);

}  // namespace wherein
