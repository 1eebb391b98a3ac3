#include "wherein/scene/attributes.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "wherein/lexicon/embeddings.h"
#include "wherein/model/detectors.h"
#include "wherein/scene/colours.h"
#include "wherein/scene/logistic.h"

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
constexpr float kAdjectiveSharpness = 80;
constexpr float kMaterialSharpness = 110;
// Even a phrase that is true of an object fits it a little less than its noun alone.
constexpr float kPhraseAllowance = 0.012F;
// The text network's guess at a material is never a certainty.
constexpr float kMostMaterialConfidence = 0.85F;
// A word with no category of its own borrows from the categories that share one of these with it: a lion has the parts
// of cats, dogs and cows.
constexpr auto kFamilies =
    std::to_array<std::string_view>({"ungulate", "carnivore", "mammal", "motor vehicle", "aircraft", "seat"});
// The first of the learned attributes are shapes, which a thing of any kind can have.
constexpr int kShapeCount = 5;

void Add(std::vector<Attribute>& attributes, std::string_view name, float confidence) {
  if (confidence < kLeastAttributeConfidence || std::ranges::contains(attributes, name, &Attribute::name)) return;
  attributes.push_back({std::string(name), confidence});
}

void AddSize(std::vector<Attribute>& attributes, float area) {
  if (area <= 0) return;
  Add(attributes, "large", Sigmoid(kSizeSharpness * std::log(area / kLargeArea)));
  Add(attributes, "small", Sigmoid(kSizeSharpness * std::log(kSmallArea / area)));
}

// A person's colours are mostly those of their clothes, and some would read as their race.
void AddColours(std::vector<Attribute>& attributes, ColourShares shares, bool of_person) {
  for (const Colour colour : {Colour::kBlack, Colour::kWhite, Colour::kBrown, Colour::kYellow}) {
    if (of_person) shares[std::to_underlying(colour)] = 0;
  }
  for (int colour = 0; colour < kColourCount; ++colour) {
    Add(attributes, Name(static_cast<Colour>(colour)),
        Sigmoid(kColourSharpness * (shares[colour] - kNamingShare[colour])));
  }
}

void SortSurestFirst(std::vector<Attribute>& attributes) {
  std::ranges::stable_sort(attributes, std::greater{}, &Attribute::confidence);
}

// What a word says about the attributes that its objects can have.
struct Kinship {
  std::vector<float> categories;  // The chance of each of the model's. Empty if it is like none of them.
  bool made = false;              // By people, and so of some material.
  bool thing = false;
  bool person = false;
};

// The shipped model's categories, by what leads a word to them.
struct CategoryIndex {
  std::map<std::uint8_t, int> of_detector;
  std::vector<std::vector<int>> of_family;
  Matrix materials;  // An embedding for each of MaterialNames().
  std::vector<float> usual_material_scores;

  CategoryIndex() {
    const AttributeModel& model = ShippedAttributeModel();
    std::vector<std::string> words;
    for (const AttributeModel::Category& category : model.categories) {
      const WordProfile profile = Lexicon().Profile(category.word);
      if (!profile.detectors.empty()) of_detector[profile.detectors.front().detector] = words.size();
      words.push_back(category.word);
    }
    for (const std::string_view family : kFamilies) of_family.push_back(Lexicon().KindsOf(family, words));
    for (const std::string_view material : MaterialNames()) {
      const std::vector<float> embedding = ShippedEmbedding(Lexicon().Canonical(material)).value();
      materials.AppendRow(embedding);
      usual_material_scores.push_back(Dot(embedding, model.mean_meaning));
    }
  }
};

const CategoryIndex& TheCategoryIndex() {
  static const CategoryIndex index;
  return index;
}

Kinship KinshipOf(std::string_view word, const Lexicon& lexicon) {
  const CategoryIndex& index = TheCategoryIndex();
  const WordProfile profile = lexicon.Profile(word);
  const bool wakes_person =
      !profile.detectors.empty() && DetectorNames()[profile.detectors.front().detector] == "person";
  Kinship kinship{.thing = profile.kind.thing > profile.kind.stuff, .person = wakes_person || profile.noun == "face"};
  std::vector<int> kin;
  for (const DetectorMatch& match : profile.detectors) {
    const auto category = index.of_detector.find(match.detector);
    if (kinship.thing && match.share > 0.5F && category != index.of_detector.end()) kin.push_back(category->second);
  }
  for (std::size_t family = 0; family < kFamilies.size() && kin.empty() && kinship.thing; ++family) {
    if (lexicon.IsA(word, kFamilies[family])) kin = index.of_family[family];
  }
  if (kin.empty()) {
    kinship.made = lexicon.IsA(word, "artifact");
  } else {
    kinship.categories.resize(ShippedAttributeModel().categories.size());
    for (const int category : kin) kinship.categories[category] += 1.0F / kin.size();
  }
  return kinship;
}

// Adds `weight` times the chance of each attribute that is not a colour or a size.
void Weigh(std::map<std::string_view, float>& chances, float weight, const Kinship& kinship, const Looks& looks) {
  const AttributeModel& model = ShippedAttributeModel();
  if (!kinship.categories.empty()) {
    const PerAttribute learned = model.Predict(kinship.categories, looks);
    for (int attribute = 0; attribute < kLearnedCount; ++attribute) {
      if (learned[attribute] > 0.05F) chances[LearnedAttributeNames()[attribute]] += weight * learned[attribute];
    }
  }
  if (!kinship.made) return;
  if (kinship.thing) {
    const PerAttribute blind = model.PredictBlind(looks);
    for (int shape = 0; shape < kShapeCount; ++shape) chances[LearnedAttributeNames()[shape]] += weight * blind[shape];
  }
  const CategoryIndex& index = TheCategoryIndex();
  std::vector<float> materials(index.materials.rows());
  for (int row = 0; row < index.materials.rows(); ++row) {
    materials[row] =
        kMaterialSharpness * (Dot(index.materials.Row(row), looks.meaning) - index.usual_material_scores[row]);
  }
  Softmax(materials);
  for (int row = 0; row < index.materials.rows(); ++row)
    chances[MaterialNames()[row]] += weight * kMostMaterialConfidence * materials[row];
}

// False for a perception made by other networks than the model was fitted on.
bool Fits(const Looks& looks) { return std::ssize(looks.features) == ShippedAttributeModel().weights.columns(); }

}  // namespace

void DescribeObjects(Scene& scene, const Perception& perception, const Lexicon& lexicon) {
  std::map<std::string_view, Kinship> kinships;
  for (Object& object : scene.objects) {
    AddSize(object.attributes, object.extent.area);
    if (!object.regions.empty()) {
      const auto [known, fresh] = kinships.try_emplace(object.word);
      if (fresh) known->second = KinshipOf(object.word, lexicon);
      AddColours(object.attributes, ColoursOf(perception, object.regions), known->second.person);
      if (known->second.made || !known->second.categories.empty()) {
        const Looks looks = LooksOf(perception, object.regions, object.extent.box);
        std::map<std::string_view, float> chances;
        if (Fits(looks)) Weigh(chances, 1, known->second, looks);
        for (const auto& [name, chance] : chances) Add(object.attributes, name, chance);
      }
    }
    SortSurestFirst(object.attributes);
  }
}

Description DescribeJointly(const Perception& perception, std::span<const RegionIndex> regions,
                            std::span<const Category> candidates, const Lexicon& lexicon) {
  Description description{.categories = {candidates.begin(), candidates.end()}};
  Extent extent;
  for (const RegionIndex region : regions) extent = Union(extent, perception.regions[region].extent);
  const Looks looks = LooksOf(perception, regions, extent.box);
  if (!regions.empty() && Fits(looks)) {
    const std::vector<float> suitability = ShippedAttributeModel().Suitability(looks);
    std::vector<Kinship> kinships;
    // The model has no opinion of other words, so its own only trade among themselves the chance that they came with.
    float before = 0;
    float after = 0;
    for (Category& category : description.categories) {
      const Kinship& kinship = kinships.emplace_back(KinshipOf(category.word, lexicon));
      if (kinship.categories.empty()) continue;
      before += category.probability;
      category.probability *= Dot(kinship.categories, suitability);
      after += category.probability;
    }
    std::map<std::string_view, float> chances;
    for (std::size_t place = 0; place < kinships.size(); ++place) {
      float& probability = description.categories[place].probability;
      if (!kinships[place].categories.empty() && after > 0) probability *= before / after;
      Weigh(chances, probability, kinships[place], looks);
    }
    for (const auto& [name, chance] : chances) Add(description.attributes, name, chance);
  }
  std::ranges::stable_sort(description.categories, std::greater{}, &Category::probability);
  const bool person = !candidates.empty() && KinshipOf(description.categories.front().word, lexicon).person;
  if (!regions.empty()) AddColours(description.attributes, ColoursOf(perception, regions), person);
  AddSize(description.attributes, extent.area);
  SortSurestFirst(description.attributes);
  return description;
}

float AdjectiveProbability(std::span<const float> meaning, std::span<const float> phrase, std::span<const float> noun) {
  return Sigmoid(kAdjectiveSharpness * (Dot(meaning, phrase) - Dot(meaning, noun) + kPhraseAllowance));
}

}  // namespace wherein
