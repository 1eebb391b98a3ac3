#include "wherein/scene/attribute_names.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "wherein/lexicon/lexicon.h"
#include "wherein/lexicon/spelling.h"
#include "wherein/scene/colours.h"

namespace wherein {
namespace {

constexpr auto kLearned = std::to_array<std::string_view>({"rectangular",
                                                           "boxy",
                                                           "round",
                                                           "cylindrical",
                                                           "tubular",
                                                           "occluded",
                                                           "with tail",
                                                           "with beak",
                                                           "with head",
                                                           "with ear",
                                                           "with snout",
                                                           "with nose",
                                                           "with mouth",
                                                           "with hair",
                                                           "with face",
                                                           "with eye",
                                                           "with torso",
                                                           "with hand",
                                                           "with arm",
                                                           "with leg",
                                                           "with foot",
                                                           "with wing",
                                                           "with propeller",
                                                           "with jet engine",
                                                           "with window",
                                                           "with window row",
                                                           "with wheel",
                                                           "with door",
                                                           "with headlight",
                                                           "with taillight",
                                                           "with side mirror",
                                                           "with exhaust",
                                                           "with pedal",
                                                           "with handlebar",
                                                           "with engine",
                                                           "with sail",
                                                           "with mast",
                                                           "with text",
                                                           "with label",
                                                           "with furniture leg",
                                                           "with backrest",
                                                           "with seat",
                                                           "with armrest",
                                                           "with horn",
                                                           "with rein",
                                                           "with saddle",
                                                           "with leaf",
                                                           "with flower",
                                                           "with stem",
                                                           "with pot",
                                                           "with screen",
                                                           "with skin",
                                                           "metal",
                                                           "plastic",
                                                           "wooden",
                                                           "cloth",
                                                           "furry",
                                                           "glass",
                                                           "feathered",
                                                           "woolly",
                                                           "transparent",
                                                           "shiny",
                                                           "leafy",
                                                           "leather"});

constexpr auto kMaterials = std::to_array<std::string_view>(
    {"metal", "plastic", "wooden", "cloth", "glass", "leather", "stone", "brick", "concrete", "paper"});

using Wording = std::pair<std::string_view, std::string_view>;
constexpr auto kOtherWordings = std::to_array<Wording>(
    {{"big", "large"},          {"huge", "large"},       {"little", "small"},        {"tiny", "small"},
     {"wood", "wooden"},        {"metallic", "metal"},   {"steel", "metal"},         {"iron", "metal"},
     {"fabric", "cloth"},       {"wool", "woolly"},      {"wooly", "woolly"},        {"fluffy", "furry"},
     {"glossy", "shiny"},       {"circular", "round"},   {"hidden", "occluded"},     {"winged", "with wing"},
     {"wheeled", "with wheel"}, {"horned", "with horn"}, {"saddled", "with saddle"}, {"flowering", "with flower"}});

}  // namespace

std::span<const std::string> AttributeNames() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all{"large", "small"};
    for (int colour = 0; colour < kColourCount; ++colour) all.emplace_back(Name(static_cast<Colour>(colour)));
    all.insert(all.end(), kLearned.begin(), kLearned.end());
    for (const std::string_view material : kMaterials) {
      if (!std::ranges::contains(kLearned, material)) all.emplace_back(material);
    }
    return all;
  }();
  return names;
}

std::optional<std::string> AttributeNamed(std::string_view adjective) {
  std::string folded = Fold(adjective);
  if (const std::optional<Colour> colour = ColourNamed(folded)) return std::string(Name(*colour));
  if (const auto* other = std::ranges::find(kOtherWordings, folded, &Wording::first); other != kOtherWordings.end()) {
    return std::string(other->second);
  }
  if (IsPart(folded)) folded = "with " + Singular(folded.substr(folded.find(' ') + 1));
  return std::ranges::contains(AttributeNames(), folded) ? std::optional(folded) : std::nullopt;
}

std::span<const std::string_view> LearnedAttributeNames() { return kLearned; }

std::span<const std::string_view> MaterialNames() { return kMaterials; }

}  // namespace wherein
