#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "wherein/model/perception.h"

namespace wherein {

// The eleven basic colour terms of English (Berlin and Kay 1969).
enum class Colour : std::uint8_t {
  kBlack,
  kGrey,
  kWhite,
  kRed,
  kOrange,
  kYellow,
  kGreen,
  kBlue,
  kPurple,
  kPink,
  kBrown
};
inline constexpr int kColourCount = 11;

// For each Colour, the share that people would call by that name. They sum to one.
using ColourShares = std::array<float, kColourCount>;

std::string_view Name(Colour colour);

// The basic colour that a folded word means: "gray" and "silver" are grey, "crimson" is red.
std::optional<Colour> ColourNamed(std::string_view word);

ColourShares NameColour(Rgb colour);
ColourShares ColoursOf(const Region& region);

// Of several regions together, by area.
ColourShares ColoursOf(const Perception& perception, std::span<const RegionIndex> regions);

}  // namespace wherein
