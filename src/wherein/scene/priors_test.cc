#include "wherein/scene/priors.h"

#include <gtest/gtest.h>

#include <cmath>

namespace wherein {
namespace {

constexpr CategoryId kCar = 1;
constexpr CategoryId kBuilding = 2;
constexpr CategoryId kTree = 3;
const std::vector<bool> kAll(4, true);

PlacedObject At(CategoryId category, float y, float confidence = 1, float x = 0.1F) {
  return {category, Extent::Of({x, y, x + 0.1F, y + 0.1F}), confidence};
}

void AddPhotos(LayoutPriors& priors, int count, const std::vector<PlacedObject>& objects) {
  for (int i = 0; i < count; ++i) priors.AddPhoto(objects);
}

LayoutPriors Streets(int usual, int odd) {
  LayoutPriors priors(kReversibleRelations);
  AddPhotos(priors, usual, {At(kCar, 0.8F), At(kBuilding, 0.1F)});
  AddPhotos(priors, odd, {At(kCar, 0.1F), At(kBuilding, 0.8F)});
  return priors;
}

TEST(LayoutPriors, CountsPhotosAndNotPairs) {
  LayoutPriors priors = Streets(5, 1);
  priors.AddPhoto({{At(kCar, 0.1F), At(kCar, 0.2F), At(kCar, 0.9F), At(kBuilding, 0.5F)}});
  EXPECT_EQ(priors.CountOf(kCar, Relation::kAbove, kBuilding), (LayoutCount{2, 6, 7}));
  EXPECT_EQ(priors.CountOf(kBuilding, Relation::kAbove, kCar), (LayoutCount{6, 2, 7}));
  EXPECT_EQ(priors.CountOf(kCar, Relation::kAbove, kTree), LayoutCount{});
  priors += Streets(3, 2);
  EXPECT_EQ(priors.CountOf(kCar, Relation::kAbove, kBuilding), (LayoutCount{4, 9, 12}));
}

TEST(LayoutPriors, MatrixIsOneWhereAPairAgreesAndZeroWithinACategory) {
  const LayoutPriors priors = Streets(5, 1);
  EXPECT_EQ(priors.Agreement(kBuilding, Relation::kAbove, kCar, true), 1);
  EXPECT_EQ(priors.Agreement(kBuilding, Relation::kAbove, kCar, false), -1);
  EXPECT_EQ(priors.Agreement(kCar, Relation::kAbove, kBuilding, true), -1);
  EXPECT_EQ(priors.Agreement(kCar, Relation::kAbove, kBuilding, false), 1);
  EXPECT_EQ(priors.Agreement(kCar, Relation::kAbove, kCar, true), 0);
  EXPECT_EQ(priors.Agreement(kCar, Relation::kAbove, kNoCategory, true), 0);
}

TEST(LayoutPriors, CorrelationIsTheSmoothedLogOddsRatio) {
  LayoutPriors priors = Streets(6, 0);
  AddPhotos(priors, 2, {At(kCar, 0)});
  AddPhotos(priors, 1, {At(kBuilding, 0)});
  AddPhotos(priors, 4, {At(kTree, 0)});
  EXPECT_NEAR(priors.Correlation(kCar, kBuilding), std::log(6.5 * 4.5 / (2.5 * 1.5)), 1e-5);
  EXPECT_NEAR(priors.Correlation(kTree, kCar), std::log(0.5 * 1.5 / (4.5 * 8.5)), 1e-5);
  EXPECT_GT(priors.Correlation(kCar, kCar), priors.Correlation(kCar, kBuilding));
}

TEST(MostBrokenPrior, ScoresTheReverseOfAUsualLayoutInBits) {
  const LayoutPriors priors = Streets(338, 2);
  const BrokenPrior broken = MostBrokenPrior(priors, {{At(kCar, 0.1F), At(kBuilding, 0.8F)}}, kAll);
  EXPECT_EQ(broken.subject.category, kCar);
  EXPECT_EQ(broken.relation, Relation::kAbove);
  EXPECT_EQ(broken.count, (LayoutCount{2, 338, 340}));
  EXPECT_NEAR(broken.score, std::log2(341 / 2.5), 1e-4);
  EXPECT_EQ(MostBrokenPrior(priors, {{At(kCar, 0.8F), At(kBuilding, 0.1F)}}, kAll).score, 0);
}

TEST(MostBrokenPrior, DoubtAndNearMissesCountAgainst) {
  const LayoutPriors priors = Streets(338, 2);
  const auto score = [&](float confidence, float building_y) {
    return MostBrokenPrior(priors, {{At(kCar, 0.1F, confidence), At(kBuilding, building_y, 1, 0.5F)}}, kAll).score;
  };
  EXPECT_NEAR(score(0.8F, 0.8F), 0.64F * score(1, 0.8F), 1e-4);
  EXPECT_EQ(score(0.4F, 0.8F), 0);
  EXPECT_LT(score(1, 0.13F), score(1, 0.8F) / 4);
}

TEST(MostBrokenPrior, AScrapCountsForLess) {
  const PlacedObject large_building{kBuilding, Extent::Of({0, 0, 0.4F, 0.4F})};
  const BrokenPrior broken =
      MostBrokenPrior(Streets(338, 2), {{At(kCar, 0.4F), At(kBuilding, 0.8F), large_building}}, kAll);
  EXPECT_NEAR(broken.score, std::log2(341 / 2.5) / 4, 1e-4);
}

TEST(MostBrokenPrior, NeedsAPriorAndAWantedCategory) {
  const std::vector odd{At(kCar, 0.1F), At(kBuilding, 0.8F)};
  EXPECT_EQ(MostBrokenPrior(Streets(2, 1), odd, kAll).score, 0);
  EXPECT_EQ(MostBrokenPrior(Streets(60, 40), odd, kAll).score, 0);
  EXPECT_EQ(MostBrokenPrior(Streets(60, 1), odd, {false, false, false, true}).score, 0);
  EXPECT_GT(MostBrokenPrior(Streets(60, 1), odd, {false, false, true, false}).score, 0);
}

}  // namespace
}  // namespace wherein
