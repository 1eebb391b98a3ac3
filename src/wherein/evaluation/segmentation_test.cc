#include "wherein/evaluation/segmentation.h"

#include <gtest/gtest.h>

namespace wherein {
namespace {

// Two segments, side by side.
Partition SplitAt(int column, Size size, std::uint32_t left = 0) {
  Partition partition(size, 9);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < column; ++x) partition(x, y) = left;
  }
  return partition;
}

TEST(SegmentationScores, ArePerfectWhateverTheNumbering) {
  const SegmentationScores scores = ScoreSegmentation(SplitAt(3, {8, 4}, 70), SplitAt(3, {8, 4}));
  EXPECT_DOUBLE_EQ(scores.covering, 1);
  EXPECT_DOUBLE_EQ(scores.rand_index, 1);
  EXPECT_DOUBLE_EQ(scores.variation, 0);
  EXPECT_DOUBLE_EQ(scores.ceiling, 1);
  EXPECT_DOUBLE_EQ(scores.boundary_recall, 1);
}

TEST(SegmentationScores, MatchACaseWorkedByHand) {
  const SegmentationScores scores = ScoreSegmentation(SplitAt(1, {4, 1}), SplitAt(2, {4, 1}));
  EXPECT_DOUBLE_EQ(scores.covering, (1.0 / 2 + 2.0 / 3) / 2);
  EXPECT_DOUBLE_EQ(scores.rand_index, 3.0 / 6);
  EXPECT_NEAR(scores.variation, 2 * 1.5 - 1 - 0.8113, 1e-4);  // Twice the joint entropy, less each one's own.
  EXPECT_DOUBLE_EQ(scores.ceiling, 0.75);
}

TEST(SegmentationScores, ForgiveABorderThatIsNear) {
  const Size size{320, 240};  // The tolerance is three pixels.
  EXPECT_EQ(ScoreSegmentation(SplitAt(103, size), SplitAt(100, size)).boundary_recall, 1);
  EXPECT_EQ(ScoreSegmentation(SplitAt(104, size), SplitAt(100, size)).boundary_recall, 0);
  const SegmentationScores finer = ScoreSegmentation(Tiles({400, 100}, 4), SplitAt(200, {400, 100}));
  EXPECT_DOUBLE_EQ(finer.boundary_recall, 1);
  EXPECT_DOUBLE_EQ(finer.boundary_precision, 1.0 / 3);
  EXPECT_DOUBLE_EQ(finer.variation, 1);
}

}  // namespace
}  // namespace wherein
