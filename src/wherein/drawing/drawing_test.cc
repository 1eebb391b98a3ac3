#include <gmock/gmock.h>

#include <cmath>

#include "wherein/drawing/contact_sheet.h"
#include "wherein/drawing/overlay.h"
#include "wherein/drawing/plot.h"

namespace wherein {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr Rgb kGrey{100, 100, 100};

TEST(DrawingTest, AMarkingTintsItsShapeAndNotItsHole) {
  const Marking ring{.word = "ring",
                     .caption = "<b>ring\xFF",
                     .outline = {CornersOf({0, 0, 0.5, 1}), CornersOf({0.1, 0.7, 0.4, 0.9})}};
  const Image image = DrawOverlay(Image({40, 30}, kGrey), {400, 300}, {&ring, 1});
  EXPECT_NE(image(100, 285), kGrey);
  EXPECT_EQ(image(100, 240), kGrey);
  EXPECT_EQ(image(201, 285), kGrey);
  EXPECT_EQ(image(199, 285), WordColours().Of("ring"));
}

TEST(DrawingTest, WordsSeenTogetherDifferInColour) {
  WordColours colours;
  std::vector<Rgb> seen;
  for (const char* word : {"sky", "tree", "grass", "cow", "road", "car", "water", "boat", "dog", "cat"}) {
    EXPECT_FALSE(std::ranges::contains(seen, colours.Of(word))) << word;
    seen.push_back(colours.Of(word));
  }
  EXPECT_EQ(colours.Of("Sky"), seen[0]);
}

TEST(DrawingTest, ASheetHoldsPhotosOfAnyShape) {
  const Marking whole{.word = "sky", .caption = "sky", .outline = {CornersOf(kWholeFrame)}};
  const std::vector<Tile> tiles{{Image({4, 3}, kGrey), {4, 3}}, {{}, {50'000, 1}, {whole}}, {{}, {1, 9}, {whole}}};
  const Image sheet = DrawContactSheet(tiles, "title");
  EXPECT_EQ(sheet(200, 200), kGrey);
  EXPECT_GT(sheet.height(), DrawContactSheet({}, "nothing").height());
}

TEST(DrawingTest, APlotKeepsTextAsTextAndPassesOverWhatIsNoNumber) {
  const std::string svg = DrawSvg({.title = "a <b> & c", .lines = {{"one", {{0, 0}, {0.5, NAN}, {1, 1}}}}});
  EXPECT_THAT(svg, HasSubstr("a &lt;b&gt; &amp; c"));
  EXPECT_THAT(svg, HasSubstr("62.0,280.0 402.0,36.0"));
  EXPECT_THAT(svg, Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace wherein
