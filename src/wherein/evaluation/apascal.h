#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/base/box.h"

namespace wherein {

inline constexpr int kApascalAttributeCount = 64;

// One object of aPascal or aYahoo (Farhadi et al. 2009).
struct ApascalObject {
  std::string image;  // A file name.
  std::string word;   // As the set spells it: "tvmonitor".
  Box pixels;
  std::bitset<kApascalAttributeCount> attributes;  // In the set's order, which is that of LearnedAttributeNames().
};

// Reads lines of `image class xmin ymin xmax ymax` and 64 bits. `name` is the file's, for errors.
std::vector<ApascalObject> ParseApascal(std::string_view text, std::string_view name);

}  // namespace wherein
