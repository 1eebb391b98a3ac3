#include "wherein/networks/layers.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "wherein/networks/engine.h"
#include "wherein/networks/merging.h"

// What the networks are made of, without their weights.
namespace wherein {
namespace {

Matrix Column(const std::vector<float>& values) {
  Matrix column;
  for (const float& value : values) column.AppendRow({&value, 1});
  return column;
}

TEST(MergingTest, AveragesGroupsAndSpreadsThemBack) {
  const MergedTokens merged(Column({9, 1, 10, 3}), 1, [](const Matrix& patches) {
    EXPECT_EQ(patches, Column({1, 10, 3}));
    return std::vector{1, 0, 1};
  });
  EXPECT_EQ(merged.means(), Column({9, 10, 2}));
  EXPECT_EQ(merged.Spread(Column({5, 6, 7})), Column({7, 6, 7}));
}

TEST(MergingTest, KeepsTheLengthOfTokensThatDiffer) {
  Matrix tokens(2, 2);
  tokens(0, 0) = 3;
  tokens(1, 1) = 4;
  const MergedTokens merged(tokens, 0, [](const Matrix&) { return std::vector{0, 0}; });
  EXPECT_FLOAT_EQ(merged.means()(0, 0), 3.5F * 0.6F);
  EXPECT_FLOAT_EQ(merged.means()(0, 1), 3.5F * 0.8F);
}

TEST(MergingTest, ChangesNothingWithoutAMerger) {
  const MergedTokens merged(Column({9, 1, 10}), 1, {});
  EXPECT_EQ(merged.means(), Column({9, 1, 10}));
  EXPECT_EQ(merged.Spread(merged.means()), Column({1, 10}));
}

TEST(QuantizationTest, ALayerOnBytesStaysCloseThoughOneChannelIsWide) {
  constexpr int kChannels = 64;
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform(-1, 1);
  ChannelRanges ranges{std::vector(kChannels, -1.0F), std::vector(kChannels, 0.0F), std::vector(kChannels, 1.0F)};
  ranges.low[0] = -50;
  ranges.high[0] = 50;
  Affine layer{Matrix(1, kChannels), {0.5F}};
  for (float& weight : layer.weight.values()) weight = uniform(random);
  layer.weight(0, 0) = 0.02F;

  const ByteScale scale = ChooseByteScale(ranges, {&layer, 1});
  const IntegerAffine integers = ToIntegers(layer, scale, ranges.mean, 63);
  for (const std::int8_t weight : integers.weight.values) EXPECT_LE(std::abs(weight), 63);
  for (int round = 0; round < 100; ++round) {
    float exact = layer.bias[0];
    float sum = 0;
    for (int c = 0; c < kChannels; ++c) {
      const float value = ranges.high[c] * uniform(random);
      const float byte = std::round(255 * (value - scale.low[c]) / (scale.high[c] - scale.low[c]));
      ASSERT_TRUE(byte >= 0 && byte <= 255);
      exact += layer.weight(0, c) * value;
      sum += integers.weight.values[c] * byte;
    }
    EXPECT_NEAR(sum * integers.weight.scales[0] + integers.bias[0], exact, 0.3F);
  }
}

TEST(QuantizationTest, RangesSurviveEncoding) {
  const ActivationRanges ranges{{"site", {{-2, 0}, {0.5F, 1}, {3, 1024}}}};
  EXPECT_EQ(DecodeRanges(EncodeRanges(ranges)), ranges);
}

class EngineTest : public testing::Test {
 protected:
  // Whether the graph had to be built.
  bool Start(const std::string& version) const {
    bool built = false;
    const Engine engine({folder.path(), "double", version}, [&] {
      built = true;
      const graph::Value x = graph::FloatInput({1, graph::kAny, 1});
      return graph::Graph{{x}, {Layers::FloatLinear(x, {Column({2}), {1}})}};
    });
    EXPECT_EQ(engine.Run({Column({1, 3})}).front(), Column({3, 7}));
    return built;
  }

  TemporaryFolder folder;
};

TEST_F(EngineTest, CompilesEachVersionOnce) {
  EXPECT_TRUE(Start("1"));
  EXPECT_FALSE(Start("1"));
  EXPECT_TRUE(Start("2"));
  EXPECT_FALSE(Start("2"));
}

TEST_F(EngineTest, CompilesAgainAfterDamage) {
  Start("1");
  const Path file = *std::filesystem::directory_iterator(folder.path());
  std::string bytes = ReadFile(file);
  bytes[bytes.size() / 2] ^= 1;
  for (const std::string& damaged : {bytes, bytes.substr(0, 5), std::string()}) {
    WriteFile(file, damaged);
    EXPECT_TRUE(Start("1"));
    EXPECT_FALSE(Start("1"));
  }
}

}  // namespace
}  // namespace wherein
