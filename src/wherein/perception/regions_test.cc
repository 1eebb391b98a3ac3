#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <set>

#include "wherein/perception/description.h"
#include "wherein/perception/detections.h"
#include "wherein/perception/normalized_cuts.h"
#include "wherein/perception/segmentation.h"
#include "wherein/perception/tidying.h"
#include "wherein/perception/ward.h"

namespace wherein {
namespace {

using testing::ElementsAre;

// Which of a few materials is at a point of the picture.
using Layout = std::function<int(Point)>;

constexpr Size kGrid{24, 18};
constexpr Size kMap{320, 240};
constexpr std::array<Rgb, 4> kColours{{{60, 140, 60}, {200, 60, 50}, {50, 70, 200}, {230, 230, 90}}};

Point CentreOf(int x, int y, Size size) { return {(x + 0.5F) / size.width, (y + 0.5F) / size.height}; }

std::vector<float> RandomDirection(std::mt19937& random) {
  std::vector<float> values(384);
  for (float& value : values) value = static_cast<float>(random() % 2001) - 1000;
  Normalize(values);
  return values;
}

// Each patch is a noisy mixture of the materials in it.
Patches PatchesOf(const Layout& layout, Size grid = kGrid) {
  std::mt19937 random(1);
  std::vector<std::vector<float>> materials(kColours.size());
  for (std::vector<float>& material : materials) material = RandomDirection(random);
  Patches patches{grid, Matrix(grid.width * grid.height, 384)};
  const Size fine{4 * grid.width, 4 * grid.height};
  for (int y = 0; y < fine.height; ++y) {
    for (int x = 0; x < fine.width; ++x) {
      AddScaled(patches.features.Row(y / 4 * grid.width + x / 4), 1, materials[layout(CentreOf(x, y, fine))]);
    }
  }
  for (int patch = 0; patch < patches.count(); ++patch)
    AddScaled(patches.features.Row(patch), 4, RandomDirection(random));
  NormalizeRows(patches.features);
  return patches;
}

Image PictureOf(const Layout& layout, Size size = kMap) {
  Image picture(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) picture(x, y) = kColours[layout(CentreOf(x, y, size))];
  }
  return picture;
}

bool InEllipse(const Box& box, Point point) {
  return std::hypot((point.x - box.Centre().x) / box.Width(), (point.y - box.Centre().y) / box.Height()) < 0.5F;
}

// Intersection over union of a detection's regions and the ellipse in its box.
float CutOutOverlap(const Segmentation& segmentation, int place, const Box& box) {
  float both = 0;
  float either = 0;
  const Size size = segmentation.map.size();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const bool found = segmentation.owners[segmentation.map(x, y)] == place;
      const bool real = InEllipse(box, CentreOf(x, y, size));
      both += found && real ? 1 : 0;
      either += found || real ? 1 : 0;
    }
  }
  return both / either;
}

// The share of the pixels that are of their region's commonest material.
float Purity(const Segmentation& segmentation, const Layout& layout) {
  std::vector<std::array<int, kColours.size()>> counts(segmentation.owners.size());
  const Size size = segmentation.map.size();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) ++counts[segmentation.map(x, y)][layout(CentreOf(x, y, size))];
  }
  float right = 0;
  for (const auto& region : counts) right += std::ranges::max(region);
  return right / size.Count();
}

Grid<RegionIndex> MapOf(const std::vector<std::string>& rows) {
  Grid<RegionIndex> map(Size(rows.front().size(), rows.size()));
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) map(x, y) = rows[y][x] - '0';
  }
  return map;
}

class EachSegmenter : public testing::TestWithParam<Segmenter> {
 protected:
  static Grouping Group(const Patches& patches, const Owners& owners, int groups) {
    return (GetParam() == Segmenter::kWard ? GroupByWard : GroupByNormalizedCuts)(patches, owners, groups);
  }
  static Segmentation SegmentLayout(const Layout& layout, const std::vector<Detection>& detections = {}) {
    return Segment(PictureOf(layout), PatchesOf(layout), detections, GetParam());
  }
};

INSTANTIATE_TEST_SUITE_P(, EachSegmenter, testing::Values(Segmenter::kWard, Segmenter::kNormalizedCuts));

TEST_P(EachSegmenter, FindsThreeMaterialsOfUnequalSize) {
  const Layout layout = [](Point point) { return point.y < 1.0F / 3 ? 0 : 1 + (point.x < 0.25F ? 1 : 0); };
  const Patches patches = PatchesOf(layout);
  const Grouping grouping = Group(patches, Owners(patches.count(), kNoOwner), 3);
  std::set<std::pair<int, int>> pairs;
  for (int patch = 0; patch < patches.count(); ++patch)
    pairs.emplace(grouping[patch], layout(patches.BoxOf(patch).Centre()));
  EXPECT_EQ(pairs.size(), 3);
  EXPECT_EQ(std::ranges::max(grouping), 2);
}

TEST_P(EachSegmenter, KeepsOwnersApartThoughTheyLookAlike) {
  const Patches patches = PatchesOf([](Point) { return 0; }, {4, 2});
  const Owners owners{7, 7, kNoOwner, 3, 7, kNoOwner, kNoOwner, 3};
  const Grouping grouping = Group(patches, owners, 1);
  for (int a = 0; a < 8; ++a) {
    for (int b = 0; b < a; ++b) EXPECT_EQ(grouping[a] == grouping[b], owners[a] == owners[b]) << a << ' ' << b;
  }
}

TEST_P(EachSegmenter, SnapsToAnEdgeThatCrossesPatches) {
  const Layout layout = [](Point point) { return point.y > 0.3F + 0.2F * point.x + 0.05F * std::sin(20 * point.x); };
  const Patches patches = PatchesOf(layout);
  const auto purity = [&](const Image& picture) { return Purity(Segment(picture, patches, {}, GetParam()), layout); };
  EXPECT_GT(purity(PictureOf(layout)), 0.999F);
  EXPECT_LT(purity(Image(kMap)), 0.999F);
}

TEST_P(EachSegmenter, CutsOutEachOfTwoTouchingThingsOfOneKind) {
  const std::vector<Detection> cows{{19, 0.99F, {0.1F, 0.3F, 0.5F, 0.8F}}, {19, 0.98F, {0.48F, 0.2F, 0.9F, 0.75F}}};
  const Segmentation segmentation =
      SegmentLayout([&](Point point) { return InEllipse(cows[0].box, point) || InEllipse(cows[1].box, point); }, cows);
  EXPECT_GT(CutOutOverlap(segmentation, 0, cows[0].box), 0.93F);
  EXPECT_GT(CutOutOverlap(segmentation, 1, cows[1].box), 0.93F);
}

TEST_P(EachSegmenter, CutsOutAThingSmallerThanAPatch) {
  const std::vector<Detection> ball{{32, 0.9F, {0.61F, 0.42F, 0.64F, 0.46F}}};
  const Segmentation segmentation = SegmentLayout([&](Point point) { return InEllipse(ball[0].box, point); }, ball);
  EXPECT_GT(CutOutOverlap(segmentation, 0, ball[0].box), 0.8F);
}

TEST_P(EachSegmenter, GivesAThingInFrontItsOwnPixels) {
  const std::vector<Detection> things{{57, 0.99F, {0.05F, 0.1F, 0.95F, 0.9F}}, {15, 0.8F, {0.35F, 0.3F, 0.65F, 0.7F}}};
  const Segmentation segmentation = SegmentLayout(
      [&](Point point) { return InEllipse(things[1].box, point) ? 2 : int{InEllipse(things[0].box, point)}; }, things);
  EXPECT_GT(CutOutOverlap(segmentation, 1, things[1].box), 0.95F);
  EXPECT_EQ(segmentation.owners[segmentation.map(64, 120)], 0);
  EXPECT_EQ(segmentation.owners[segmentation.map(20, 28)], kNoOwner);
}

TEST_P(EachSegmenter, DescribesEveryRegionWhateverTheShapeAndBoxes) {
  std::mt19937 random(2);
  const auto fraction = [&] { return static_cast<float>(random() % 1000) / 1000; };
  const Layout layout = [](Point point) { return static_cast<int>(point.x * 3 + point.y * 5) % 4; };
  for (const auto& [size, grid] : std::vector<std::pair<Size, Size>>{
           {{1, 1}, {1, 1}}, {{3, 2}, {8, 6}}, {{1, 90}, {1, 9}}, {{553, 139}, {43, 11}}, {{97, 131}, {7, 9}}}) {
    std::vector<Detection> detections{{0, 1, kWholeFrame}, {1, 1, {0.9999F, 0.9999F, 1, 1}}};
    for (std::uint8_t detector = 2; detector < 40; ++detector) {
      const Point corner{fraction(), fraction()};
      const Box box{corner.x, corner.y, corner.x + 0.001F + fraction() / 3, corner.y + 0.001F + fraction() / 3};
      detections.push_back({detector, 0.9F, Intersection(box, kWholeFrame)});
    }
    const Image picture = PictureOf(layout, size);
    const Segmentation segmentation = Segment(picture, PatchesOf(layout, grid), detections, GetParam());
    ASSERT_EQ(segmentation.map.size(), size);
    const std::set<int> used(std::from_range, segmentation.map.cells());
    ASSERT_EQ(used.size(), segmentation.owners.size());
    ASSERT_EQ(*used.rbegin() + 1, used.size());
    float area = 0;
    for (const Region& region : DescribeRegions(picture, segmentation)) area += region.extent.area;
    EXPECT_NEAR(area, 1, 1e-4);
    const Matrix weights = PoolingWeights(segmentation, grid);
    EXPECT_NEAR(std::reduce(weights.values().begin(), weights.values().end()), used.size(), 1e-3);
    EXPECT_FALSE(MeasureBusyness(picture).empty());
  }
}

TEST(Detections, AreListedBestFirstWithinTheFrame) {
  Matrix probabilities;
  probabilities.AppendRow(std::array{0.6F, 0.001F, 0.3F});
  probabilities.AppendRow(std::array{0.0F, 0.9F, 0.0F});
  Matrix boxes;
  boxes.AppendRow(std::array{0.5F, 0.5F, 0.5F, 0.25F});
  boxes.AppendRow(std::array{0.875F, 0.125F, 0.5F, 0.5F});
  const Box middle{0.25F, 0.375F, 0.75F, 0.625F};
  EXPECT_THAT(
      ListDetections(probabilities, boxes),
      ElementsAre(Detection{1, 0.9F, {0.625F, 0, 1, 0.375F}}, Detection{0, 0.6F, middle}, Detection{2, 0.3F, middle}));
}

TEST(Detections, AreCutOutOnceAndOnlyWhenConfident) {
  const std::vector<Detection> detections{{0, 0.99F, {0, 0, 0.5F, 1}},          // A person,
                                          {0, 0.98F, {0, 0, 0.5F, 0.9F}},       // seen twice,
                                          {0, 0.97F, {0.1F, 0, 0.4F, 0.3F}},    // carrying a child.
                                          {1, 0.9F, {0, 0, 0.5F, 0.95F}},       // Another name for the person.
                                          {2, 0.8F, {0.1F, 0.3F, 0.4F, 0.6F}},  // A bag.
                                          {0, 0.7F, {0.1F, 0.6F, 0.4F, 1}},     // The legs.
                                          {3, 0.3F, {0.6F, 0, 1, 1}}};
  EXPECT_THAT(ChooseCutOuts(detections), ElementsAre(0, 2, 4));
}

TEST(Tidying, TakesTeethOffABorder) {
  EXPECT_EQ(SmoothBorders(MapOf({"00011", "00011", "00111", "00011", "00001", "00011"})),
            MapOf({"00011", "00011", "00011", "00011", "00011", "00011"}));
}

TEST(Tidying, AbsorbsSpecksButNotASmallThing) {
  Grid<RegionIndex> map = MapOf({"000001111", "010001111", "000221111", "030221114", "000001111", "003301111"});
  AbsorbIslands(map, 5, std::array{kNoOwner, kNoOwner, kNoOwner, 0, kNoOwner});
  EXPECT_EQ(map, MapOf({"000001111", "000001111", "000001111", "000001111", "000001111", "003301111"}));
}

TEST(Description, GivesExtentColoursAndDetection) {
  const Segmentation segmentation{MapOf({"0011", "0011", "0000", "0000"}), {kNoOwner, 5}};
  const Image picture = PictureOf([](Point point) { return point.y < 0.75F ? 1 : 2; }, {4, 4});
  const std::vector<Region> regions = DescribeRegions(picture, segmentation);
  EXPECT_EQ(regions[1].extent, Extent::Of({0.5F, 0, 1, 0.5F}));
  EXPECT_EQ(regions[1].detection, 5);
  EXPECT_EQ(regions[0].detection, std::nullopt);
  EXPECT_EQ(regions[0].colours[0], (Swatch{kColours[1], 170}));
  EXPECT_EQ(regions[0].colours[1], (Swatch{kColours[2], 85}));
  // Four pixels of one cell against eight of the other, squared.
  EXPECT_THAT(PoolingWeights(segmentation, {1, 2}).values(), ElementsAre(0.2F, 0.8F, 1, 0));
}

TEST(Description, TellsBusyFromPlain) {
  const Layout stripes_on_the_right = [](Point point) {
    return point.x > 0.5F ? static_cast<int>(point.x * 320) % 2 * 3 : 0;
  };
  const Grid<std::uint8_t> busyness = MeasureBusyness(PictureOf(stripes_on_the_right));
  EXPECT_EQ(busyness(2, 8), 0);
  EXPECT_EQ(busyness(13, 8), 255);
}

}  // namespace
}  // namespace wherein
