#include "wherein/perception/perceiver.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "wherein/base/parallel.h"
#include "wherein/model/perception_codec.h"
#include "wherein/photo/picture.h"

// These run the real networks.
namespace wherein {
namespace {

constexpr Rgb kRed{200, 30, 30};

// A red ball on grass, under a blue sky.
Image Ball(Size size) {
  std::mt19937 random(1);
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const float across = (x + 0.5F) / size.width - 0.5F;
      const float down = (y + 0.5F) / size.height - 0.5F;
      const Rgb grass{40, static_cast<std::uint8_t>(100 + random() % 60), 30};
      image(x, y) = across * across + down * down < 0.04F ? kRed : down > 0 ? grass : Rgb{120, 170, 240};
    }
  }
  return image;
}

const Perceiver& Fast() {
  static const Perceiver perceiver;
  return perceiver;
}

const Perceiver& Full() {
  static const Perceiver perceiver({.quality = PerceptionQuality::kFull});
  return perceiver;
}

int RegionAt(const Perception& perception, float x, float y) {
  const Grid<RegionIndex>& map = perception.region_map;
  return map(static_cast<int>(x * map.width()), static_cast<int>(y * map.height()));
}

TEST(PerceiverTest, TakesPicturesOfAnyShape) {
  for (const Size size : {Size{1, 1}, Size{704, 1}, Size{3, 704}, Size{3000, 300}, Size{37, 41}}) {
    SCOPED_TRACE(Format("{} by {}", size.width, size.height));
    const std::string bytes = EncodePerception(Fast().Perceive(Ball(size)));
    EXPECT_LT(bytes.size(), 36'000);
    const Perception perception = DecodePerception(bytes);
    float area = 0;
    for (int region = 0; region < std::ssize(perception.regions); ++region) {
      area += perception.regions[region].extent.area;
      EXPECT_NEAR(Dot(perception.meaning.Row(region), perception.meaning.Row(region)), 1, 1e-3F);
      EXPECT_NEAR(Dot(perception.appearance.Row(region), perception.appearance.Row(region)), 1, 1e-3F);
    }
    EXPECT_NEAR(area, 1, 1e-3F);
  }
}

TEST(PerceiverTest, RefusesAPictureWithoutPixels) { EXPECT_THROW(Fast().Perceive({}), UsageError); }

TEST(PerceiverTest, SeesTheSameOnEveryThreadWhateverCameBefore) {
  const Perception alone = Fast().Perceive(Ball({400, 300}));
  ParallelFor(4, [&](std::size_t i) {
    const Perception again = Fast().Perceive(Ball(i % 2 == 0 ? Size{200, 300} : Size{400, 300}));
    EXPECT_EQ(again == alone, i % 2 == 1);
  });
}

TEST(PerceiverTest, FastSeesMuchWhatFullSees) {
  const Image image = Ball({400, 400});
  const Perception fast = Fast().Perceive(image);
  const Perception full = Full().Perceive(image);
  EXPECT_GT(Dot(fast.embedding, full.embedding), 0.9F);
  const std::array<float, 3> heights{0.1F, 0.5F, 0.9F};
  for (const auto features : {&Perception::meaning, &Perception::appearance}) {
    for (const float y : heights) {
      const auto likeness = [&](float other) {
        return Dot((fast.*features).Row(RegionAt(fast, 0.5F, y)), (full.*features).Row(RegionAt(full, 0.5F, other)));
      };
      EXPECT_GT(likeness(y), 0.75F) << y;
      EXPECT_EQ(std::ranges::max(heights, {}, likeness), y);
    }
  }
  EXPECT_EQ(fast.regions[RegionAt(fast, 0.5F, 0.5F)].colours[0].colour, kRed);
}

TEST(PerceiverTest, MergingTokensKeepsWhatAPhotoIsOf) {
  for (const char* name : {"astronaut.png", "camera.png", "chelsea.png", "coffee.png", "rocket.jpg"}) {
    const Image image = Picture::Read(Path(WHEREIN_SAMPLES) / name).Decode(Fast().LongestSide());
    EXPECT_GT(Dot(Fast().Perceive(image).embedding, Full().Perceive(image).embedding), 0.95F) << name;
  }
}

}  // namespace
}  // namespace wherein
