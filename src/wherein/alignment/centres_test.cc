#include "wherein/alignment/centres.h"

#include <gtest/gtest.h>

#include <array>

namespace wherein {
namespace {

// Four upright strips, whose centres are at 1/8, 3/8, 5/8 and 7/8.
std::vector<Region> Strips() {
  std::vector<Region> regions(4);
  for (int i = 0; i < 4; ++i) regions[i].extent = Extent::Of({i / 4.0F, 0, (i + 1) / 4.0F, 1});
  return regions;
}

Object ObjectOn(std::vector<RegionIndex> strips) {
  Object object{.regions = std::move(strips)};
  for (const RegionIndex strip : object.regions) object.extent = Union(object.extent, Strips()[strip].extent);
  return object;
}

TEST(SettleCentres, GivesOneCentreWhetherACloseRegionWasWonOrLost) {
  std::array won{ObjectOn({0, 1, 2})};
  std::array lost{ObjectOn({0, 1})};
  for (auto* objects : {&won, &lost}) {
    SettleCentres(*objects, Strips(), std::array{1.0F, 1.0F, 0.5F, 0.0F});
    EXPECT_FLOAT_EQ(objects->front().extent.centre.x, (1 + 3 + 0.25F * 5) / 8 / 2.25F);
  }
  EXPECT_EQ(lost[0].extent.box, ObjectOn({0, 1}).extent.box);
  EXPECT_EQ(lost[0].extent.area, 0.5F);
}

TEST(SettleCentres, MovesOnlyTheNearestObjectAndOnlyWithinItsBox) {
  std::array objects{ObjectOn({0}), ObjectOn({3})};
  SettleCentres(objects, Strips(), std::array{0.3F, 0.45F, 0.0F, 1.0F});
  EXPECT_FLOAT_EQ(objects[0].extent.centre.x, 0.25F);
  EXPECT_FLOAT_EQ(objects[1].extent.centre.x, 0.875F);
}

TEST(HunchOf, HoldsTheLikeliestRegions) {
  const Hunch hunch = HunchOf(Strips(), std::array{0.0F, 0.0F, 0.1F, 0.1F}).value();
  EXPECT_EQ(hunch.extent.box, (Box{0.5F, 0, 1, 1}));
  EXPECT_FLOAT_EQ(hunch.extent.centre.x, 0.75F);
  EXPECT_FLOAT_EQ(hunch.confidence, 0.1F);
}

TEST(HunchOf, IsNoneForAWordThatIsRuledOutEverywhere) { EXPECT_FALSE(HunchOf(Strips(), std::array<float, 4>{})); }

}  // namespace
}  // namespace wherein
