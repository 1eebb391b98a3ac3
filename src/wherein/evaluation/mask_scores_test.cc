#include "wherein/evaluation/mask_scores.h"

#include <gtest/gtest.h>

#include <random>

#include "wherein/evaluation/alignment_detectors.h"
#include "wherein/evaluation/alignment_training.h"

namespace wherein {
namespace {

// Four upright stripes. A cow fills the first and half of the second, and another cow the last.
JudgedPhoto Stripes(bool rest_is_background) {
  Perception perception{.region_map = Grid<RegionIndex>({8, 2}), .regions = std::vector<Region>(4)};
  for (int cell = 0; cell < 16; ++cell) perception.region_map.cells()[cell] = cell % 8 / 2;
  perception.detections = {{.detector = 19, .score = 0.95F, .box = {0, 0, 0.5F, 1}}};
  return Judge({.size = {8, 2}, .metadata = {.keywords = {"cow"}}}, perception,
               {{.word = "cow", .box = {0, 0, 0.375F, 1}}, {.word = "cow", .box = {0.75F, 0, 1, 1}}},
               rest_is_background);
}

TEST(PixelTally, CountsPixelsAndLeavesOutTheUnjudged) {
  const std::vector<std::string> said{"cow", "cow", "", ""};
  PixelTally with_background;
  with_background.Add(Stripes(true), said);
  EXPECT_DOUBLE_EQ(with_background.Scores().class_iou["cow"], 6.0 / 12);
  EXPECT_DOUBLE_EQ(with_background.Scores().mean_iou, (6.0 / 12 + 4.0 / 10) / 2);
  EXPECT_DOUBLE_EQ(with_background.Scores().pixel_accuracy, 10.0 / 16);
  PixelTally without;
  without.Add(Stripes(false), said);
  EXPECT_DOUBLE_EQ(without.Scores().mean_iou, 6.0 / 10);
  EXPECT_DOUBLE_EQ(without.Scores().unjudged_labelled, 2.0 / 6);
}

TEST(ObjectTally, RanksObjectsByConfidence) {
  const std::vector<JudgedPhoto> photos{Stripes(true)};
  const Lexicon lexicon;
  ClassFinder finder(photos, lexicon);
  ObjectTally tally;
  tally.Add(photos[0],
            {.objects = {{.word = "Cows", .confidence = 0.95F, .regions = {2}},
                         {.word = "cow", .confidence = 0.75F, .regions = {3}}}},
            finder);
  const ObjectScores scores = tally.Scores();
  EXPECT_NEAR(scores.average_precision, 0.25, 1e-9);
  EXPECT_DOUBLE_EQ(scores.recall.back(), 0.5);
  EXPECT_NEAR(scores.keyword_calibration_error, (0.95 + 0.25) / 2, 1e-6);
}

TEST(JudgeDetections, CountsThePixelsUnderABoxAndThoseLeft) {
  const std::vector<DetectionOutcome> outcomes = JudgeDetections(std::vector{Stripes(true)}, Lexicon());
  ASSERT_EQ(outcomes.size(), 2);
  EXPECT_DOUBLE_EQ(outcomes[0].hits / outcomes[0].pixels, 0.75);
  EXPECT_FALSE(outcomes[1].score);
  EXPECT_DOUBLE_EQ(outcomes[1].hits / outcomes[1].pixels, 0.5);
  EXPECT_NEAR(MeasureReliability(outcomes, nullptr).error, 0.2, 1e-6);
}

TEST(Train, LearnsWhatNoLinearRuleCan) {
  Choices exclusive_or{.weights = Matrix(2, 4)};
  for (int row = 0; row < 4; ++row) {
    exclusive_or.inputs.AppendRow(std::array{1.0F, row < 2 ? -1.0F : 1.0F, row % 2 == 0 ? -1.0F : 1.0F});
    const bool yes = row == 1 || row == 2;
    exclusive_or.weights(0, row) = yes ? 0.9F : 0.2F;
    exclusive_or.weights(1, row) = yes ? 0.1F : 0.8F;
  }
  Scorer scorer;
  Train(scorer, {&exclusive_or, 1}, {.units = 16, .epochs = 500, .rate = 0.03F, .decay = 0});
  const std::vector<float> logits = scorer.Logits(exclusive_or.inputs);
  for (int row = 0; row < 4; ++row) EXPECT_NEAR(Sigmoid(logits[row]), exclusive_or.weights(0, row), 0.02);
}

TEST(Average, GivesTheMeanLogit) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  Matrix inputs(20, 5);
  for (float& value : inputs.values()) value = normal(random);
  std::vector scorers(3, Scorer{Matrix(5, 16), std::vector<float>(16)});
  std::vector<float> mean(inputs.rows());
  for (Scorer& scorer : scorers) {
    for (float& weight : scorer.hidden.values()) weight = normal(random);
    for (float& weight : scorer.output) weight = normal(random);
    AddScaled(mean, 1.0F / 3, scorer.Logits(inputs));
  }
  const std::vector<float> logits = Average(scorers).Logits(inputs);
  for (int row = 0; row < inputs.rows(); ++row) EXPECT_NEAR(logits[row], mean[row], 1e-4F);
}

}  // namespace
}  // namespace wherein
