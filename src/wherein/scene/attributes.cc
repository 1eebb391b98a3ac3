#include "wherein/scene/attributes.h"

#include <algorithm>
#include <cmath>

#include "wherein/scene/colours.h"

namespace wherein {
namespace {

// The shares of the frame at which an object is as likely as not to be called large, and small.
constexpr float kLargeArea = 0.15F;
constexpr float kSmallArea = 0.02F;
constexpr float kSizeSharpness = 2;
// The share of an object that gives it a colour's name. Shadows, tyres and windows make most things partly black and
// grey, so those need more.
constexpr ColourShares kNamingShare{0.45F, 0.45F, 0.3F, 0.2F, 0.2F, 0.2F, 0.3F, 0.3F, 0.25F, 0.25F, 0.35F};
constexpr float kColourSharpness = 12;
// SigLIP's cosines, as logits.
constexpr float kAdjectiveSharpness = 120;

float Sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

void Add(std::vector<Attribute>& attributes, std::string_view name, float confidence) {
  if (confidence < kLeastAttributeConfidence || std::ranges::contains(attributes, name, &Attribute::name)) return;
  attributes.push_back({std::string(name), confidence});
}

void AddSize(std::vector<Attribute>& attributes, float area) {
  if (area <= 0) return;
  Add(attributes, "large", Sigmoid(kSizeSharpness * std::log(area / kLargeArea)));
  Add(attributes, "small", Sigmoid(kSizeSharpness * std::log(kSmallArea / area)));
}

void AddColours(std::vector<Attribute>& attributes, const ColourShares& shares) {
  for (int colour = 0; colour < kColourCount; ++colour) {
    Add(attributes, Name(static_cast<Colour>(colour)),
        Sigmoid(kColourSharpness * (shares[colour] - kNamingShare[colour])));
  }
}

void SortSurestFirst(std::vector<Attribute>& attributes) {
  std::ranges::stable_sort(attributes, std::greater{}, &Attribute::confidence);
}

}  // namespace

void DescribeObjects(Scene& scene, const Perception& perception, const Lexicon&) {
  for (Object& object : scene.objects) {
    AddSize(object.attributes, object.extent.area);
    if (!object.regions.empty()) AddColours(object.attributes, ColoursOf(perception, object.regions));
    SortSurestFirst(object.attributes);
  }
}

Description DescribeJointly(const Perception& perception, std::span<const RegionIndex> regions,
                            std::span<const Category> candidates, const Lexicon&) {
  Description description{.categories = {candidates.begin(), candidates.end()}};
  std::ranges::stable_sort(description.categories, std::greater{}, &Category::probability);
  if (!regions.empty()) AddColours(description.attributes, ColoursOf(perception, regions));
  SortSurestFirst(description.attributes);
  return description;
}

std::vector<float> PoolRegions(const Perception& perception, const Matrix& features,
                               std::span<const RegionIndex> regions) {
  std::vector<float> pooled(features.columns());
  for (const RegionIndex region : regions)
    AddScaled(pooled, perception.regions[region].extent.area, features.Row(region));
  Normalize(pooled);
  return pooled;
}

float AdjectiveProbability(std::span<const float> meaning, std::span<const float> phrase, std::span<const float> noun) {
  return Sigmoid(kAdjectiveSharpness * (Dot(meaning, phrase) - Dot(meaning, noun)));
}

}  // namespace wherein
