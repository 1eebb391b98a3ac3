#include "wherein/evaluation/attributes.h"

#include <gmock/gmock.h>

#include <random>

#include "wherein/base/error.h"

namespace wherein {
namespace {

TEST(ParseApascal, ReadsBitsAndNamesABadLine) {
  std::string line = "a.jpg tvmonitor 1 2 30 40 1";
  for (int bit = 1; bit < kApascalAttributeCount; ++bit) line += " 0";
  const std::vector<ApascalObject> objects = ParseApascal(line + "\r\n\n", "set");
  ASSERT_EQ(objects.size(), 1);
  EXPECT_EQ(objects[0].pixels, (Box{1, 2, 30, 40}));
  EXPECT_EQ(objects[0].attributes, 1);
  for (const std::string& bad : {line + " 0", line.substr(0, line.size() - 2), line + "7"}) {
    EXPECT_THAT([&] { ParseApascal(Format("{}\n{}", line, bad), "set"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("set, line 2")));
  }
}

// Attribute 0 follows the class, 1 shows in the features, and 2 is noise that only a leak between folds could predict.
TEST(CrossValidateAttributes, TellsSignalFromClassAndNoise) {
  std::mt19937 random(3);
  std::normal_distribution<float> normal;
  std::vector<AttributeCase> cases(400);
  for (int place = 0; place < std::ssize(cases); ++place) {
    AttributeExample& example = cases[place].example;
    example = {place % 2, {}, {.box = TermsOf({0.2F, 0.2F, 0.6F, 0.6F}, {4, 3})}};
    example.attributes = example.category | (random() & 6);
    if (place < 200) continue;
    example.looks.meaning = {1};
    example.looks.region_meanings = Matrix(1, 1, 1);
    example.looks.features = {example.attributes[1] ? 3.0F : -3.0F};
    for (int noise = 0; noise < 200; ++noise) example.looks.features.push_back(0.2F * normal(random));
    cases[place].category_chances = {example.category == 0 ? 0.9F : 0.1F, example.category == 0 ? 0.1F : 0.9F};
    cases[place].photo = place / 2;
  }
  const AttributeEvaluation result =
      CrossValidateAttributes(std::vector<std::string>{"a", "b"}, Matrix(kLearnedCount, 1), cases, 20);
  ASSERT_EQ(result.attributes.size(), 3);
  EXPECT_EQ(result.attributes[0].true_class, 1);
  EXPECT_EQ(result.attributes[0].within_class, std::nullopt);
  EXPECT_GT(result.attributes[1].within_class, 0.99);
  EXPECT_NEAR(result.attributes[1].true_class, 0.5, 0.12);
  EXPECT_NEAR(result.attributes[2].within_class.value(), 0.5, 0.12);
}

}  // namespace
}  // namespace wherein
