#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/lexicon/lexicon.h"
#include "wherein/model/scene.h"
#include "wherein/search/query.h"

namespace wherein {

// A part of an example, named and described.
struct MarkedObject {
  std::string word;
  std::vector<std::string> attributes;
  Extent extent;
};

// The regions that lie mostly in the box; else the one that fills most of it.
std::vector<RegionIndex> RegionsUnder(const Box& box, const Perception& perception);

// What is in a box: the scene's object that fills it, else the likeliest word for the regions under it. A `word` that
// is given stands. The word stays empty if there is nothing to go by. `perception` is null if there is none.
MarkedObject ReadMark(const Box& box, const std::string& word, const Scene& scene, const Perception* perception,
                      const Lexicon& lexicon);

// The few objects that a person would mention.
std::vector<MarkedObject> MainObjects(const Scene& scene);

// Thing i is marks[i]. The first keeps how they lie to one another, and the second where each lies in the frame.
Query RelativeQuery(std::span<const MarkedObject> marks);
Query AbsoluteQuery(std::span<const MarkedObject> marks);

}  // namespace wherein
