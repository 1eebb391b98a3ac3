#include "wherein/scene/colours.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace wherein {
namespace {

constexpr std::array<std::string_view, kColourCount> kNames{"black", "grey", "white",  "red",  "orange", "yellow",
                                                            "green", "blue", "purple", "pink", "brown"};

constexpr auto kShades = std::to_array<std::pair<std::string_view, Colour>>(
    {{"gray", Colour::kGrey},      {"silver", Colour::kGrey},   {"cream", Colour::kWhite},  {"ivory", Colour::kWhite},
     {"crimson", Colour::kRed},    {"scarlet", Colour::kRed},   {"maroon", Colour::kRed},   {"amber", Colour::kOrange},
     {"gold", Colour::kYellow},    {"golden", Colour::kYellow}, {"navy", Colour::kBlue},    {"azure", Colour::kBlue},
     {"turquoise", Colour::kBlue}, {"cyan", Colour::kBlue},     {"teal", Colour::kGreen},   {"violet", Colour::kPurple},
     {"lilac", Colour::kPurple},   {"mauve", Colour::kPurple},  {"magenta", Colour::kPink}, {"tan", Colour::kBrown},
     {"beige", Colour::kBrown},    {"khaki", Colour::kBrown}});

// Oklab (Ottosson 2020) in polar form, where a hue keeps its angle from dark to pale.
struct Tone {
  float lightness;  // 0 to 1.
  float chroma;     // 0 to about 0.3.
  float hue;        // Degrees: red is at 29, yellow 110, green 142 and blue 264.
};

Tone ToneOf(Rgb colour) {
  static const auto linear = [] {
    std::array<float, 256> values{};
    for (int code = 0; code < 256; ++code) {
      const float value = code / 255.0F;
      values[code] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    return values;
  }();
  const float red = linear[colour.red];
  const float green = linear[colour.green];
  const float blue = linear[colour.blue];
  const float l = std::cbrt(0.41222F * red + 0.53633F * green + 0.05145F * blue);
  const float m = std::cbrt(0.21190F * red + 0.68070F * green + 0.10740F * blue);
  const float s = std::cbrt(0.08830F * red + 0.28172F * green + 0.62998F * blue);
  const float a = 1.97800F * l - 2.42859F * m + 0.45059F * s;
  const float b = 0.02590F * l + 0.78277F * m - 0.80867F * s;
  const float hue = std::atan2(b, a) * 180 / std::numbers::pi_v<float>;
  return {0.21045F * l + 0.79362F * m - 0.00407F * s, std::sqrt(a * a + b * b), hue < 0 ? hue + 360 : hue};
}

// Zero up to `from`, one past `to`: names blend where people would disagree.
float Ramp(float value, float from, float to) { return std::clamp((value - from) / (to - from), 0.0F, 1.0F); }

}  // namespace

std::string_view Name(Colour colour) { return kNames[std::to_underlying(colour)]; }

std::optional<Colour> ColourNamed(std::string_view word) {
  if (const auto* name = std::ranges::find(kNames, word); name != kNames.end()) {
    return static_cast<Colour>(name - kNames.begin());
  }
  const auto* shade = std::ranges::find(kShades, word, &std::pair<std::string_view, Colour>::first);
  return shade == kShades.end() ? std::nullopt : std::optional(shade->second);
}

// The borders allow for light: in a photo, white things are seldom brighter than light grey, black ones have a sheen,
// and both take a tint from the sky or a lamp.
ColourShares NameColour(Rgb colour) {
  const auto [lightness, chroma, hue] = ToneOf(colour);
  ColourShares shares{};
  const auto add = [&](Colour name, float share) { shares[std::to_underlying(name)] += share; };

  const float hued = Ramp(chroma, 0.018F, 0.048F) * Ramp(lightness, 0.12F, 0.24F);
  const float black = 1 - Ramp(lightness, 0.28F, 0.42F);
  const float white = Ramp(lightness, 0.70F, 0.86F);
  add(Colour::kBlack, (1 - hued) * black);
  add(Colour::kWhite, (1 - hued) * white);
  add(Colour::kGrey, (1 - hued) * (1 - black - white));

  // Each is the share past a border on the way round the hues.
  const float past_red = Ramp(hue, 33, 45);
  const float past_orange = Ramp(hue, 72, 88);
  const float past_yellow = Ramp(hue, 96 + 14 * Ramp(lightness, 0.6F, 0.9F), 108 + 12 * Ramp(lightness, 0.6F, 0.9F));
  const float past_green = Ramp(hue, 178, 204);
  const float past_blue = Ramp(hue, 276, 294);
  const float past_purple = Ramp(hue, 345 - 25 * Ramp(lightness, 0.5F, 0.7F), 360 - 22 * Ramp(lightness, 0.5F, 0.7F));
  add(Colour::kGreen, hued * (past_yellow - past_green));
  add(Colour::kBlue, hued * (past_green - past_blue));
  add(Colour::kPurple, hued * (past_blue - past_purple));

  // Pink is a light or bluish red, and brown a dark or dull red, orange or yellow.
  const float reddish = hued * (1 - past_red + past_purple);
  const float warmth = hue > 180 ? 0 : Ramp(hue, 0, 22);
  const float pink = Ramp(lightness, 0.48F + 0.16F * warmth, 0.58F + 0.16F * warmth);
  const float dull_red = warmth * (1 - Ramp(chroma, 0.05F, 0.10F));
  add(Colour::kPink, reddish * pink);
  add(Colour::kRed, reddish * (1 - pink) * (1 - dull_red));
  const float orange = Ramp(lightness, 0.52F, 0.64F) * Ramp(chroma, 0.085F, 0.135F);
  const float yellow = Ramp(lightness, 0.58F, 0.72F) * Ramp(chroma, 0.05F, 0.10F);
  const float orangey = hued * (past_red - past_orange);
  const float yellowish = hued * (past_orange - past_yellow);
  add(Colour::kOrange, orangey * orange);
  add(Colour::kYellow, yellowish * yellow);
  // The palest of the dull ones are cream rather than beige.
  const float dull = orangey * (1 - orange) + yellowish * (1 - yellow);
  const float cream = Ramp(lightness, 0.80F, 0.92F);
  add(Colour::kWhite, dull * cream);
  add(Colour::kBrown, reddish * (1 - pink) * dull_red + dull * (1 - cream));
  return shares;
}

namespace {

void AddShares(ColourShares& sum, float weight, const ColourShares& shares) {
  for (int colour = 0; colour < kColourCount; ++colour) sum[colour] += weight * shares[colour];
}

ColourShares SummingToOne(ColourShares shares) {
  const float total = std::ranges::fold_left(shares, 0.0F, std::plus{});
  for (float& share : shares) share = total > 0 ? share / total : 1.0F / kColourCount;
  return shares;
}

}  // namespace

ColourShares ColoursOf(const Region& region) {
  ColourShares shares{};
  for (const Swatch& swatch : region.colours) {
    if (swatch.share > 0) AddShares(shares, swatch.share, NameColour(swatch.colour));
  }
  return SummingToOne(shares);
}

ColourShares ColoursOf(const Perception& perception, std::span<const RegionIndex> regions) {
  ColourShares shares{};
  for (const RegionIndex index : regions) {
    const Region& region = perception.regions[index];
    AddShares(shares, region.extent.area, ColoursOf(region));
  }
  return SummingToOne(shares);
}

}  // namespace wherein
