#include "wherein/alignment/fusion.h"

#include <gmock/gmock.h>

#include "wherein/alignment/scenes_testing.h"

namespace wherein {
namespace {

TEST(Calibration, IsThePixelShareOfHitsAtEachScoreAndScale) {
  CalibrationTally tally;
  for (int example = 0; example < 5000; ++example) {
    tally.Add("dog", false, 0, 0.6F, 100, 20);
    tally.Add("dog", false, 0, 0.6F, 300, 180);
    tally.Add("dog", false, 2, 0.6F, 100, 90);
    tally.Add("dog", false, 1, 0.15F, 100, 0);
    tally.AddUndetected("dog", 1000, 0);
  }
  tally.Add("cat", false, 2, 0.6F, 100, 0);
  const Calibration calibration = tally.Finish({});
  const Curve& dog = calibration.Of("dog");
  EXPECT_NEAR(dog.Probability(0, 0.6F), 0.5, 0.01);
  EXPECT_NEAR(dog.Probability(2, 0.6F), 0.9, 0.01);
  // A score between two knots teaches both.
  EXPECT_LT(dog.Probability(1, 0.3F), 0.01);
  EXPECT_GT(dog.Probability(1, 0), 0);
  EXPECT_GT(dog.undetected, 0);
  // One bad example does not outweigh the pooled curve, and no example leaves it as it is.
  EXPECT_NEAR(calibration.Of("cat").Probability(2, 0.6F), 0.85, 0.05);
  EXPECT_NEAR(calibration.Of("cow").Probability(2, 0.6F), 0.9, 0.01);

  ByteWriter writer;
  Write(writer, calibration);
  const std::string bytes = writer.Finish();
  ByteReader reader(bytes);
  EXPECT_EQ(ReadCalibration(reader), calibration);
}

TEST(PoolDetections, TakesTheMeanOrMaxOverARegionAndTheMaxOverScales) {
  const Sighting large{.area = 0.5F, .probability = 0.8F, .cover = {1, 0.5F, 0}};
  const Sighting small{.area = 0.01F, .probability = 0.9F, .cover = {0, 0.25F, 0}};
  const Wakened wakened{{&large, &small}, 0.1F};
  using ::testing::FloatEq;
  EXPECT_THAT(PoolDetections(wakened, 3, Pooling::kMean),
              ::testing::ElementsAre(FloatEq(0.8F), FloatEq(0.45F), FloatEq(0.1F)));
  EXPECT_THAT(PoolDetections(wakened, 3, Pooling::kMax), ::testing::ElementsAre(0.8F, 0.9F, 0.1F));
}

TEST(Wake, HearsSynonymsAndKindsAndLetsThePhotoChooseASense) {
  const SketchedLibrary library;
  const auto wake = [&](const char* word, const char* detector) {
    SketchedPhoto photo(1, {"ab"}, {{'a', "sky"}, {'b', "sky"}}, {});
    photo.Detect('a', detector);
    const PhotoSight sight(photo.photo, photo.perception, library.glossary.lexicon(), ShippedParameters());
    const Wakened wakened = Wake(library.glossary.Find(word), sight.sightings, ShippedParameters().calibration);
    return !wakened.undetected ? "no detector" : wakened.sightings.empty() ? "silent" : "heard";
  };
  EXPECT_STREQ(wake("automobile", "car"), "heard");
  EXPECT_STREQ(wake("station wagon", "car"), "heard");
  EXPECT_STREQ(wake("Poodles", "dog"), "heard");
  EXPECT_STREQ(wake("Poodles", "car"), "silent");
  EXPECT_STREQ(wake("crane", "bird"), "heard");
  EXPECT_STREQ(wake("crane", "truck"), "no detector");
  EXPECT_STREQ(wake("mouse", "mouse"), "heard");
  EXPECT_STREQ(wake("mouse", "cat"), "no detector");
}

TEST(FuseByProduct, IsEquation11AsWritten) {
  const std::array<float, 3> prior{0.2F, 0.5F, 0.3F};
  const std::vector<std::vector<float>> detected{{0.9F}, {}, {0.2F}};
  Matrix baseline(3, 1);
  std::ranges::copy(prior, baseline.values().begin());
  std::array<float, 3> expected = prior;
  for (int word = 0; word < 3; ++word) {
    for (const int detector : {0, 2})
      expected[word] *= word == detector ? detected[detector][0] : 1 - detected[detector][0];
  }
  const Matrix fused = FuseByProduct(baseline, detected);
  for (int word = 0; word < 3; ++word)
    EXPECT_NEAR(fused(word, 0), expected[word] / (expected[0] + expected[1] + expected[2]), 1e-6);
}

TEST(FuseByAverage, IsHalfwayToWhatTheDetectorSays) {
  Matrix baseline(3, 1, 0.4F);
  baseline(0, 0) = 0.2F;
  const Matrix fused = FuseByAverage(baseline, std::vector<std::vector<float>>{{0.9F}});
  EXPECT_NEAR(fused(0, 0), (0.2 + 0.9) / 2, 1e-6);
  EXPECT_NEAR(fused(2, 0), (0.4 + 0.05) / 2, 1e-6);
}

TEST(RegionOverlap, AgreesWithCountingCells) {
  std::mt19937 random(3);
  Perception perception{.region_map = Grid<RegionIndex>({16, 8}), .regions = std::vector<Region>(4)};
  Grid<RegionIndex>& map = perception.region_map;
  for (RegionIndex region = 0; RegionIndex& cell : map.cells())
    cell = region = random() % 3 == 0 ? random() % 4 : region;
  Matrix borders(4, 4);
  std::array<float, 4> cells{};
  std::array<float, 4> inside{};
  const auto touch = [&](RegionIndex a, RegionIndex b) {
    borders(a, b) += a != b ? 1 : 0;
    borders(b, a) += a != b ? 1 : 0;
  };
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 16; ++x) {
      ++cells[map(x, y)];
      inside[map(x, y)] += x >= 4 && x < 10 && y >= 2 ? 1 : 0;
      if (x > 0) touch(map(x, y), map(x - 1, y));
      if (y > 0) touch(map(x, y), map(x, y - 1));
    }
  }
  const RegionOverlap overlap(perception);
  const Box box{0.25F, 0.25F, 0.625F, 1.5F};
  EXPECT_EQ(overlap.borders(), borders);
  for (int region = 0; region < 4; ++region) {
    EXPECT_FLOAT_EQ(overlap.Inside(box)[region], inside[region] / cells[region]);
    EXPECT_FLOAT_EQ(overlap.Inside(ToMask(box, map.size()))[region], inside[region] / cells[region]);
  }
}

}  // namespace
}  // namespace wherein
