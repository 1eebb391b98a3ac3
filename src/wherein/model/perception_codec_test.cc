#include "wherein/model/perception_codec.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "wherein/base/error.h"

namespace wherein {
namespace {

// Rows that share nothing are the hardest to store.
Matrix UnitRows(int rows, int columns, std::mt19937& random) {
  Matrix matrix(rows, columns);
  std::normal_distribution<float> normal;
  for (float& value : matrix.values()) value = normal(random);
  NormalizeRows(matrix);
  return matrix;
}

Perception RandomPerception(Size size, int regions, unsigned seed) {
  std::mt19937 random(seed);
  Perception perception;
  perception.region_map = Grid<RegionIndex>(size);
  for (int region = 0; region < regions; ++region) {
    const int centre_x = static_cast<int>(random() % size.width);
    const int centre_y = static_cast<int>(random() % size.height);
    const int radius = static_cast<int>(random() % (1 + size.width / 4));
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const int square = (x - centre_x) * (x - centre_x) + (y - centre_y) * (y - centre_y);
        if (square <= radius * radius) perception.region_map(x, y) = region;
      }
    }
    Region& made = perception.regions.emplace_back(Extent{{0.1F, 0.2F, 0.3F, 0.4F}, {0.2F, 0.3F}, 0.01F});
    made.colours[0] = {{1, 2, static_cast<std::uint8_t>(region)}, 255};
    if (region % 2 == 1) made.detection = 0;
  }
  perception.detections = {{79, 0.75F, {0, 0.25F, 0.5F, 1}}};
  perception.meaning = UnitRows(regions, 768, random);
  perception.appearance = UnitRows(regions, 384, random);
  perception.embedding.assign_range(UnitRows(1, 768, random).values());
  perception.busyness = Grid<std::uint8_t>({16, 16});
  perception.busyness(3, 5) = 200;
  return perception;
}

TEST(PerceptionCodecTest, KeepsWhatWasSeen) {
  const Perception seen = RandomPerception({320, 240}, 56, 1);
  const Perception kept = DecodePerception(EncodePerception(seen));
  EXPECT_TRUE(kept.region_map == seen.region_map);
  EXPECT_EQ(kept.regions, seen.regions);
  EXPECT_TRUE(kept.busyness == seen.busyness);
  ASSERT_EQ(kept.detections.size(), 1);
  EXPECT_EQ(kept.detections[0].detector, 79);
  EXPECT_NEAR(kept.detections[0].score, 0.75F, 1e-4F);
  EXPECT_NEAR(kept.detections[0].box.y0, 0.25F, 1e-4F);
  EXPECT_NEAR(Dot(kept.embedding, seen.embedding), 1, 1e-3F);
  for (int region = 0; region < seen.meaning.rows(); ++region) {
    EXPECT_NEAR(Dot(kept.meaning.Row(region), seen.meaning.Row(region)), 1, 0.005F);
    EXPECT_NEAR(Dot(kept.appearance.Row(region), seen.appearance.Row(region)), 1, 0.005F);
  }
}

TEST(PerceptionCodecTest, KeepsAnyMapExactly) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    const Size size{1 + static_cast<int>(random() % 9), 1 + static_cast<int>(random() % 9)};
    Perception seen = RandomPerception(size, 3, round);
    for (RegionIndex& cell : seen.region_map.cells()) {
      if (random() % 4 == 0) cell = random() % 3;
    }
    EXPECT_TRUE(DecodeRegionMap(EncodePerception(seen)) == seen.region_map) << round;
  }
}

TEST(PerceptionCodecTest, RefusesEveryTruncation) {
  const std::string bytes = EncodePerception(RandomPerception({20, 15}, 3, 3));
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    EXPECT_THROW(DecodePerception(bytes.substr(0, length)), DamagedError) << length;
  }
}

TEST(PerceptionCodecTest, RefusesPartsThatDisagree) {
  Perception seen = RandomPerception({20, 15}, 3, 4);
  seen.region_map(0, 0) = 3;
  EXPECT_THROW(DecodePerception(EncodePerception(seen)), DamagedError);
  seen.region_map(0, 0) = 0;
  seen.regions.emplace_back();
  EXPECT_THROW(DecodePerception(EncodePerception(seen)), DamagedError);
}

TEST(PerceptionCodecTest, DamageIsRefusedOrLeavesAPerceptionThatIsSafeToUse) {
  const std::string whole = EncodePerception(RandomPerception({20, 15}, 3, 5));
  std::mt19937 random(6);
  int refused = 0;
  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string bytes = whole;
    bytes[place] = static_cast<char>(bytes[place] ^ (1 + random() % 255));
    try {
      const Perception kept = DecodePerception(bytes);
      for (const RegionIndex cell : kept.region_map.cells()) ASSERT_LT(cell, kept.regions.size());
      ASSERT_EQ(kept.meaning.rows(), kept.regions.size());
      ASSERT_EQ(kept.appearance.rows(), kept.regions.size());
    } catch (const DamagedError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace wherein
