#include "wherein/search/triangles.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace wherein {
namespace {

enum : std::uint8_t { kCar = 1, kBuilding, kTree, kTruck, kFish };
constexpr int kZero = kZeroVertex;
constexpr TriangleWeights kWeights{.categories = 1, .attributes = 2, .layout = 0.5F, .attribute_count = 4};

Extent At(float y) { return Extent::Of({0.1F, y, 0.2F, y + 0.1F}); }

// From the top: trees, buildings, then cars and trucks. Trucks come with cars, and fish with nothing.
LayoutPriors Town() {
  LayoutPriors priors(std::array{Relation::kAbove});
  for (int i = 0; i < 10; ++i) {
    priors.AddPhoto({{{kCar, At(0.8F)}, {kBuilding, At(0.4F)}, {kTree, At(0.1F)}, {kTruck, At(0.8F)}}});
    priors.AddPhoto({{{kBuilding, At(0.4F)}, {kTree, At(0.1F)}}});
    priors.AddPhoto({{{kFish, At(0.5F)}}});
  }
  return priors;
}

// A car with the first attribute above a building, which is below a tree with the second and third.
TriangleRanker OddQuery(const LayoutPriors& priors) {
  return {{{{kCar}, 0b0001}, {{kBuilding}, 0}, {{kTree}, 0b0110}},
          {{0, Relation::kAbove, 1}, {2, Relation::kAbove, 1}},
          priors,
          kWeights};
}

TEST(TrianglesOf, TakesThreeCategoriesAndPadsWithZeros) {
  const auto of = [](const std::vector<CategoryId>& categories) { return TrianglesOf(categories); };
  EXPECT_EQ(of({1, 2, 3, 4, 5}).size(), 10);
  EXPECT_EQ(of({1, 1, 2, 3}), (std::vector<Triangle>{{0, 2, 3}, {1, 2, 3}}));
  EXPECT_EQ(of({1, 2, 2}), (std::vector<Triangle>{{0, 1, kZero}, {0, 2, kZero}}));
  EXPECT_EQ(of({7}), (std::vector<Triangle>{{0, kZero, kZero}}));
}

TEST(TriangleRanker, ScoresAWorkedCase) {
  const LayoutPriors priors = Town();
  // The query's vector is (-1, 1). This photo is the usual one, (1, 1), and two of its twelve bits differ.
  const std::vector<PhotoVertex> usual{{kCar, 0b1001, At(0.8F)}, {kBuilding, 0, At(0.4F)}, {kTree, 0b0100, At(0.1F)}};
  const TriangleScore score = OddQuery(priors).Score({0, 1, 2}, {0, 1, 2}, usual);
  EXPECT_EQ(score.exact, 3);
  EXPECT_EQ(score.agreeing, 10);
  EXPECT_FLOAT_EQ(score.distance, 2);
  EXPECT_FLOAT_EQ(score.total, 3 + 2 * 10 / 4.0F - 0.5F * 2);
}

TEST(TriangleRanker, PaddingHasZeroAttributesAndZeroLayout) {
  const LayoutPriors priors = Town();
  const std::vector<PhotoVertex> car{{kCar, 0b0001, At(0.1F)}};
  const TriangleScore score = OddQuery(priors).Score({0, 1, 2}, {0, kZero, kZero}, car);
  EXPECT_EQ(score.exact, 1);
  EXPECT_EQ(score.agreeing, 4 + 4 + 2);
  EXPECT_FLOAT_EQ(score.distance, std::numbers::sqrt2_v<float>);
}

TEST(TriangleRanker, AssignsByCorrelation) {
  const LayoutPriors priors = Town();
  const TriangleRanker ranker = OddQuery(priors);
  const std::vector<PhotoVertex> photo{
      {kTree, 0b0110, At(0.1F)}, {kTruck, 0b0001, At(0.1F)}, {kBuilding, 0, At(0.4F)}, {kFish, 0, At(0.1F)}};
  EXPECT_EQ(ranker.Assign({0, 1, 2}, {0, 1, 2}, photo), (Triangle{1, 2, 0}));
  EXPECT_EQ(ranker.Assign({0, 1, 2}, {0, 3, 2}, photo), (Triangle{kZero, 2, 0}));
  // A truck above a building is as odd as a car there, so only S falls short.
  EXPECT_FLOAT_EQ(ranker.Match(photo).value_or(TriangleMatch{}).total, 2 + 2 * 3);
  EXPECT_FALSE(ranker.Match(std::span(photo).last(1)));
}

TEST(TriangleRanker, ChoosesTheInstanceThatFits) {
  const LayoutPriors priors = Town();
  const std::vector<PhotoVertex> photo{
      {kCar, 0b0001, At(0.8F)}, {kCar, 0b0001, At(0.2F)}, {kBuilding, 0, At(0.4F)}, {kTree, 0b0110, At(0.1F)}};
  const TriangleRanker ranker = OddQuery(priors);
  const TriangleMatch match = ranker.Match(photo).value_or(TriangleMatch{});
  EXPECT_EQ(match.chosen, (std::vector{1, 2, 3}));
  EXPECT_FLOAT_EQ(match.total, ranker.MostTotal());
}

TEST(TriangleRanker, AveragesTheTrianglesOfFourThings) {
  const LayoutPriors priors = Town();
  const TriangleRanker ranker({{{kCar}}, {{kBuilding}}, {{kTree}}, {{kFish}}}, {}, priors, kWeights);
  const std::vector<PhotoVertex> photo{{kCar, 0, At(0.8F)}, {kBuilding, 0, At(0.4F)}, {kTree, 0, At(0.1F)}};
  const TriangleMatch match = ranker.Match(photo).value_or(TriangleMatch{});
  EXPECT_FLOAT_EQ(match.total, (3 + 2 + 2 + 2) / 4.0F + 2 * 3);
  EXPECT_EQ(match.chosen, (std::vector{0, 1, 2, kZero}));
}

}  // namespace
}  // namespace wherein
