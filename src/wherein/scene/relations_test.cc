#include "wherein/scene/relations.h"

#include <gtest/gtest.h>

#include <random>

namespace wherein {
namespace {

bool Holds(const Box& subject, Relation relation, const Box& object) {
  return Margin(relation, Extent::Of(subject), Extent::Of(object)) > 0;
}

Extent RandomExtent(std::mt19937& random) {
  std::uniform_real_distribution<float> unit;
  const float x = unit(random);
  const float y = unit(random);
  return Extent::Of({x, y, std::lerp(x, 1.0F, unit(random)), std::lerp(y, 1.0F, unit(random))});
}

Box Around(const Extent& a, const Extent& b) {
  return {std::min(a.centre.x, b.centre.x), std::min(a.centre.y, b.centre.y), std::max(a.centre.x, b.centre.x),
          std::max(a.centre.y, b.centre.y)};
}

TEST(Margin, FollowsEverydayUse) {
  const Box table{0.2F, 0.5F, 0.8F, 0.9F};
  const Box cup{0.4F, 0.42F, 0.48F, 0.52F};
  const Box lamp{0.4F, 0.05F, 0.5F, 0.15F};
  const Box chair{0.82F, 0.5F, 0.98F, 0.95F};
  EXPECT_TRUE(Holds(cup, Relation::kOn, table));
  EXPECT_FALSE(Holds(table, Relation::kOn, cup));
  EXPECT_FALSE(Holds(lamp, Relation::kOn, table));
  EXPECT_TRUE(Holds(table, Relation::kUnder, lamp));
  EXPECT_FALSE(Holds(chair, Relation::kUnder, lamp));
  EXPECT_TRUE(Holds(chair, Relation::kNextTo, table));
  EXPECT_FALSE(Holds(cup, Relation::kNextTo, lamp));
  EXPECT_TRUE(Holds(lamp, Relation::kFarFrom, chair));
  EXPECT_TRUE(Holds(chair, Relation::kInFrontOf, table));
}

TEST(Margin, BoxesTouchAlongASideButNotAtACorner) {
  const Box box{0.2F, 0.2F, 0.4F, 0.4F};
  EXPECT_TRUE(Holds(box, Relation::kTouching, {0.4F, 0.22F, 0.6F, 0.42F}));
  EXPECT_TRUE(Holds(box, Relation::kTouching, {0.3F, 0.3F, 0.6F, 0.6F}));
  EXPECT_FALSE(Holds(box, Relation::kTouching, {0.37F, 0.37F, 0.6F, 0.6F}));
  EXPECT_FALSE(Holds(box, Relation::kTouching, {0.42F, 0.2F, 0.6F, 0.4F}));
}

TEST(Margin, StaysUnderItsBoundAndNeverHoldsWithItsOpposite) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Extent a = RandomExtent(random);
    const Extent b = RandomExtent(random);
    const Box subjects = Around(a, RandomExtent(random));
    const Box objects = Around(b, RandomExtent(random));
    for (int i = 0; i < kRelationCount - 1; ++i) {
      const auto relation = static_cast<Relation>(i);
      ASSERT_LE(Margin(relation, a, b), MostMargin(relation, subjects, objects)) << Name(relation);
    }
    for (const Relation relation :
         {Relation::kLeftOf, Relation::kAbove, Relation::kInside, Relation::kInFrontOf, Relation::kLargerThan}) {
      ASSERT_FALSE(Margin(relation, a, b) > 0 && Margin(relation, b, a) > 0) << Name(relation);
    }
  }
}

}  // namespace
}  // namespace wherein
