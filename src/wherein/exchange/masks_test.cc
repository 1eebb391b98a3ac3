#include <gmock/gmock.h>

#include <random>

#include "wherein/base/error.h"
#include "wherein/exchange/coco_rle.h"
#include "wherein/exchange/label_maps.h"
#include "wherein/photo/orientation.h"
#include "wherein/photo/polygon.h"

namespace wherein {
namespace {

// From nearly empty to nearly full, with holes, islands and cells that touch at corners.
std::vector<Grid<std::uint8_t>> RandomCells() {
  std::mt19937 random(7);
  std::vector<Grid<std::uint8_t>> all;
  for (int round = 0; round < 300; ++round) {
    auto& cells = all.emplace_back(Size(1 + random() % 12, 1 + random() % 12));
    for (std::uint8_t& cell : cells.cells()) cell = random() % 10 < round % 11 ? 1 : 0;
  }
  return all;
}

TEST(MasksTest, TransposingRunsAgreesWithTransposingCells) {
  for (const auto& cells : RandomCells()) {
    const Mask mask = ToMask(cells);
    EXPECT_EQ(Transposed(mask), ToMask(Orientation{.transpose = true}.Apply(cells)));
    EXPECT_EQ(MaskOfCocoCounts(UnpackCocoCounts(PackCocoCounts(mask)), mask.size), mask);
  }
}

TEST(MasksTest, CountsThatDoNotFillThePictureAreRefused) {
  EXPECT_THROW(MaskOfCocoCounts({1, 2}, {2, 2}), Error);
  EXPECT_THROW(UnpackCocoCounts("oooooooooooooooo"), Error);
}

TEST(MasksTest, OnePolygonHoldsExactlyItsMask) {
  for (const auto& cells : RandomCells()) {
    const Polygon polygon = JoinBorders(TraceBorders(ToMask(cells), 0));
    EXPECT_EQ(FillPolygons({&polygon, 1}, cells.size()), ToMask(cells));
  }
}

TEST(MasksTest, ObjectsShareOutTheirWordsMask) {
  for (const auto& cells : RandomCells()) {
    Grid<std::uint8_t> painted(cells.size());
    std::int64_t count = 0;
    for (const Mask& object : SplitIntoObjects(ToMask(cells))) {
      Paint<std::uint8_t>(painted, object, 1);
      count += CountCells(object);
    }
    EXPECT_EQ(painted, cells);
    EXPECT_EQ(count, CountCells(ToMask(cells)));
  }
}

TEST(MasksTest, ASpeckGoesWithTheNearestObject) {
  Grid<std::uint8_t> cells({40, 10});
  Paint<std::uint8_t>(cells, ToMask(Box{0, 0, 0.25, 1}, cells.size()), 1);
  Paint<std::uint8_t>(cells, ToMask(Box{0.75, 0, 1, 1}, cells.size()), 1);
  cells(27, 5) = 1;
  const std::vector<Mask> objects = SplitIntoObjects(ToMask(cells));
  ASSERT_EQ(objects.size(), 2);
  EXPECT_EQ(CountCells(objects[0]) + 1, CountCells(objects[1]));
}

}  // namespace
}  // namespace wherein
