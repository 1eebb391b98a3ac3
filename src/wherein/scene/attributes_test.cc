#include "wherein/scene/attributes.h"

#include <gmock/gmock.h>

#include <random>

#include "wherein/lexicon/embeddings.h"
#include "wherein/scene/colours.h"
#include "wherein/scene/logistic.h"
#include "wherein/scene/ridge.h"

namespace wherein {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

TEST(NameColour, AsPeopleDoInPhotos) {
  const std::vector<std::pair<Rgb, std::string_view>> named{
      {{190, 30, 35}, "red"},    {{240, 130, 20}, "orange"}, {{235, 205, 40}, "yellow"}, {{90, 115, 45}, "green"},
      {{150, 185, 225}, "blue"}, {{20, 35, 90}, "blue"},     {{115, 50, 150}, "purple"}, {{240, 150, 180}, "pink"},
      {{105, 70, 40}, "brown"},  {{32, 33, 38}, "black"},    {{125, 125, 128}, "grey"},  {{205, 210, 218}, "white"}};
  for (const auto& [colour, name] : named) {
    const ColourShares shares = NameColour(colour);
    EXPECT_EQ(Name(static_cast<Colour>(std::ranges::max_element(shares) - shares.begin())), name);
  }
}

TEST(NameColour, SharesOutEveryColourWhole) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    const ColourShares shares = NameColour({byte(), byte(), byte()});
    ASSERT_GE(std::ranges::min(shares), -1e-6);
    ASSERT_NEAR(std::ranges::fold_left(shares, 0.0F, std::plus{}), 1, 1e-4);
  }
}

TEST(AttributeNamed, KnowsOtherWordings) {
  EXPECT_EQ(AttributeNamed("Gray"), "grey");
  EXPECT_EQ(AttributeNamed("big"), "large");
  EXPECT_EQ(AttributeNamed("with wheels"), "with wheel");
  EXPECT_EQ(AttributeNamed("rusty"), std::nullopt);
  for (const std::string& name : AttributeNames()) EXPECT_EQ(AttributeNamed(name), name);
}

// One region in the middle, mostly red, that looks like `word` to the text network.
Perception RedThing(std::string_view word) {
  Perception perception{.region_map = Grid<RegionIndex>({40, 30}), .appearance = Matrix(1, 384)};
  perception.regions.push_back(
      {Extent::Of({0.1F, 0.3F, 0.9F, 0.8F}), {Swatch{{190, 30, 35}, 150}, Swatch{{20, 20, 20}, 105}}});
  const std::vector<float> embedding = ShippedEmbedding(word).value();
  perception.meaning.AppendRow(ShippedAttributeModel().mean_meaning);
  AddScaled(perception.meaning.Row(0), 0.6F, embedding);
  return perception;
}

std::vector<std::string> Likely(std::span<const Attribute> attributes) {
  std::vector<std::string> names;
  for (const Attribute& attribute : attributes) {
    if (attribute.confidence > 0.5F) names.push_back(attribute.name);
  }
  return names;
}

std::vector<std::string> Described(const std::string& word, const Perception& perception) {
  Scene scene{
      .objects = {{.word = word, .extent = perception.regions[0].extent, .regions = {0}, .attributes = {{"mine"}}}}};
  DescribeObjects(scene, perception, Lexicon());
  return Likely(scene.objects[0].attributes);
}

TEST(DescribeObjects, LetsTheWordConstrainTheAttributes) {
  const Perception perception = RedThing("car");
  EXPECT_THAT(Described("Automobiles", perception), IsSupersetOf({"mine", "red", "large", "with wheel", "metal"}));
  for (const char* animal : {"cow", "lion"}) {
    EXPECT_THAT(Described(animal, perception), Contains("with head"));
    EXPECT_THAT(Described(animal, perception), Not(Contains("with wheel")));
  }
  EXPECT_THAT(Described("sky", perception), testing::UnorderedElementsAre("mine", "red", "large"));
  EXPECT_THAT(Described("wall", RedThing("brick")), Contains("brick"));
}

TEST(DescribeObjects, CallsNoPersonBlackOrWhite) {
  Perception perception = RedThing("person");
  perception.regions[0].colours = {Swatch{{20, 20, 20}, 255}};
  EXPECT_THAT(Described("dog", perception), Contains("black"));
  EXPECT_THAT(Described("men", perception), Not(Contains("black")));
}

TEST(DescribeObjects, GivesABoxAloneItsSize) {
  Scene scene{.objects = {{.word = "car", .extent = Extent::Of({0, 0, 0.05F, 0.05F})}}};
  DescribeObjects(scene, {}, Lexicon());
  EXPECT_THAT(Likely(scene.objects[0].attributes), testing::ElementsAre("small"));
}

TEST(DescribeJointly, LetsTheAttributesChooseAmongCategories) {
  // An object that shows, to the model that knows no category, the wheels and windows of a car.
  Perception perception = RedThing("car");
  for (const char* part : {"with wheel", "with window", "with headlight"}) {
    const int row = std::ranges::find(LearnedAttributeNames(), part) - LearnedAttributeNames().begin();
    AddScaled(perception.appearance.Row(0), 1,
              ShippedAttributeModel().blind_weights.Row(row).subspan(kEmbeddingSize, 384));
  }
  const std::vector<Category> candidates{{"cow", 0.4F}, {"car", 0.35F}, {"gondola", 0.25F}};
  const Description description = DescribeJointly(perception, std::array<RegionIndex, 1>{0}, candidates, Lexicon());
  EXPECT_EQ(description.categories[0].word, "car");
  EXPECT_FLOAT_EQ(std::ranges::find(description.categories, "gondola", &Category::word)->probability, 0.25F);
  EXPECT_THAT(Likely(description.attributes), IsSupersetOf({"red", "with wheel"}));
}

TEST(AdjectiveProbability, FollowsWhichTextTheObjectIsLike) {
  const std::array<float, 2> phrase{1, 0};
  const std::array<float, 2> noun{0, 1};
  EXPECT_GT(AdjectiveProbability(std::array{0.13F, 0.11F}, phrase, noun), 0.9);
  EXPECT_LT(AdjectiveProbability(std::array{0.08F, 0.13F}, phrase, noun), 0.1);
}

TEST(Regression, RecoversKnownWeights) {
  std::mt19937 random(2);
  std::normal_distribution<float> normal;
  Matrix inputs(200, 2);
  Matrix logits(200, 1);
  Matrix chances(200, 1);
  for (int row = 0; row < inputs.rows(); ++row) {
    for (float& value : inputs.Row(row)) value = normal(random);
    logits(row, 0) = 2 * inputs(row, 0) - inputs(row, 1);
    chances(row, 0) = Sigmoid(logits(row, 0) + 0.5F);
  }
  for (const Matrix& weights :
       {FitRidge(inputs, logits, 1e-3F), FitLogistic(inputs, chances, Matrix(200, 1, 0.5F), 1e-3F, 200)}) {
    EXPECT_NEAR(weights(0, 0), 2, 0.02);
    EXPECT_NEAR(weights(0, 1), -1, 0.02);
  }
}

}  // namespace
}  // namespace wherein
