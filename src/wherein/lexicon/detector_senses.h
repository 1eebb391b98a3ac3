#pragma once

#include <vector>

#include "wherein/lexicon/dictionary.h"
#include "wherein/lexicon/lexicon.h"

namespace wherein {

// A detector's name, or a plainer one where that mostly means something else.
inline std::string_view Unambiguous(std::string_view detector) {
  return detector == "mouse" ? "computer mouse" : detector;
}

// The detectors that a noun wakes through its senses, by largest share. Other modules use Lexicon::Profile.
std::vector<DetectorMatch> DetectorsOf(const dictionary::Word& noun);

}  // namespace wherein
