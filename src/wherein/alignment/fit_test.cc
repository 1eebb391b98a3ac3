#include "wherein/alignment/fit.h"

#include <gmock/gmock.h>

#include "wherein/alignment/scenes_testing.h"
#include "wherein/base/parallel.h"

namespace wherein {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// One thing, somewhere in one of several landscapes.
SketchedPhoto Landscape(int number, const std::string& thing, std::vector<std::string> keywords) {
  std::vector<std::string> rows{"tttttttt", "tttttttt", "bbbbbbbb", "bbbbbbbb", "bbbbbbbb"};
  for (const int row : {2, 3}) rows[row].replace(number % 5, 3, "xxx");
  const std::array tops{"sky", "wall", "tree"};
  const std::array bottoms{"grass", "sand", "water", "road"};
  return {number, rows, {{'t', tops[number % 3]}, {'b', bottoms[number % 4]}, {'x', thing}}, std::move(keywords)};
}

// "zq17" is what this archive calls a barrel.
void Fill(SketchedLibrary& library) {
  for (int number = 0; number < 12; ++number) {
    library.photos.push_back(Landscape(number, "barrel", {"zq17"}));
    library.photos.push_back(Landscape(100 + number, "tent", {"tent"}));
    library.photos.push_back(Landscape(200 + number, "statue", {"statue"}));
  }
}

TEST(Fit, LearnsJargonAndFindsItInUntaggedPhotos) {
  SketchedLibrary library;
  Fill(library);
  library.Fit();
  const SketchedPhoto untagged = Landscape(999, "barrel", {});
  for (const SketchedPhoto& photo : {library.photos[0], library.photos[3], untagged}) {
    EXPECT_EQ(RegionsNamed(library.SceneOf(photo), "zq17"), photo.RegionsOf("x"));
  }
  EXPECT_THAT(RegionsNamed(library.SceneOf(Landscape(998, "tent", {})), "zq17"), IsEmpty());
}

TEST(Fit, ACodeOnUnrelatedPhotosIsInvisible) {
  SketchedLibrary library;
  Fill(library);
  for (std::size_t place = 0; place < library.photos.size(); place += 5)
    library.photos[place].photo.metadata.keywords.emplace_back("xk99");
  library.Fit();
  EXPECT_EQ(StateOf(library.SceneOf(library.photos[5]), "xk99"), KeywordState::kInvisible);
}

TEST(Fit, SeparatesTwoWordsThatAlwaysComeTogether) {
  SketchedLibrary library;
  for (int number = 0; number < 10; ++number)
    library.photos.push_back(Landscape(12 * number, "tent", {"tent", "grass"}));
  library.Fit();
  const SketchedPhoto& photo = library.photos[1];
  EXPECT_EQ(RegionsNamed(library.SceneOf(photo), "tent"), photo.RegionsOf("x"));
  EXPECT_EQ(RegionsNamed(library.SceneOf(photo), "grass"), photo.RegionsOf("b"));
}

TEST(Fit, AFewLabelsTeachJargonBeforeItsManyPhotosDo) {
  SketchedLibrary library;
  Fill(library);
  const std::vector<std::string> rows{"tttttttt", "xxxttyyy", "xxxbbyyy", "bbbbbbbb"};
  const std::array tops{"sky", "wall", "tree"};
  const std::array bottoms{"grass", "sand", "water", "road"};
  for (int number = 300; number < 400; ++number) {
    SketchedPhoto photo(number, rows,
                        {{'t', tops[number % 3]}, {'b', bottoms[number % 4]}, {'x', "fountain"}, {'y', "bench"}},
                        {"qq10"});
    if (number < 302) photo.photo.labels = {{.kind = LabelKind::kCorrected, .word = "qq10", .box = photo.BoxOf('x')}};
    library.photos.push_back(photo);
  }
  library.Fit();
  const SketchedPhoto& last = library.photos.back();
  EXPECT_EQ(RegionsNamed(library.SceneOf(last), "qq10"), last.RegionsOf("x"));
}

TEST(Fit, LabelsTeachAWordThatIsNobodysKeyword) {
  SketchedLibrary library;
  Fill(library);
  for (int number = 300; number < 303; ++number) {
    SketchedPhoto& example = library.photos.emplace_back(Landscape(number, "fountain", {}));
    example.photo.labels = {{.kind = LabelKind::kCorrected, .word = "wv42", .box = example.BoxOf('x')}};
  }
  library.Fit();
  const SketchedPhoto other = Landscape(999, "fountain", {});
  EXPECT_EQ(RegionsNamed(library.SceneOf(other), "wv42"), other.RegionsOf("x"));
}

TEST(Fit, GivesOneModelWhateverTheOrderIdsAndThreads) {
  SketchedLibrary library;
  Fill(library);
  library.Fit();
  const std::string first = EncodeCollection(library.collection);
  std::ranges::reverse(library.photos);
  for (std::uint32_t place = 0; place < library.photos.size(); ++place) library.photos[place].photo.id = PhotoId{place};
  WithThreads(1, [&] { library.Fit(); });
  EXPECT_TRUE(EncodeCollection(library.collection) == first);
  EXPECT_THROW(DecodeCollection(first.substr(0, first.size() / 2)), DamagedError);
}

TEST(Fit, RefitsOnlyTheWordsThatAChangeTouches) {
  SketchedLibrary library;
  Fill(library);
  library.Fit();
  const std::vector<float> statue = library.collection.Find("statue")->look;
  const auto refit = [&](PhotoId changed) {
    return library.WithSource(
        [&](const FitSource& source) { return RefitCollection(library.collection, {&changed, 1}, source); });
  };
  library.photos.push_back(Landscape(500, "tent", {"Tents"}));
  EXPECT_THAT(refit(PhotoId{500}), ElementsAre("tent"));
  library.photos.back().photo.metadata.keywords = {"zq17"};
  EXPECT_THAT(refit(PhotoId{500}), ElementsAre("tent", "zq17"));
  EXPECT_EQ(library.collection.Find("statue")->look, statue);
}

TEST(Recaller, EqualsARegressionFittedWithoutThePhoto) {
  SketchedLibrary library;
  Fill(library);
  library.Fit();
  const SketchedPhoto& left_out = library.photos[1];
  const Lesson& lesson = *library.collection.Find("tent");
  const int width = left_out.perception.appearance.columns();

  Matrix own(width, width);
  AddOuterProducts(own, left_out.perception.appearance, left_out.perception.appearance);
  Matrix normal = InvertPositive(library.collection.whitening);
  AddScaled(normal.values(), -1, own.values());
  Matrix sums(1, width);
  for (const Teacher& teacher : lesson.teachers) {
    if (teacher.picture == KeyOf(left_out.photo)) continue;
    const auto other =
        std::ranges::find(library.photos, teacher.picture, [](const SeenPhoto& seen) { return KeyOf(seen.photo); });
    for (int region = 0; region < teacher.targets.size(); ++region) {
      AddScaled(sums.Row(0), Teacher::kTargetUnit * teacher.targets[region], other->perception.appearance.Row(region));
    }
  }
  const Matrix expected = RowDots(RowDots(sums, InvertPositive(normal)), left_out.perception.appearance);

  const Recall recall = Recaller(KeyOf(left_out.photo), left_out.perception.appearance)
                            .RecallClaims(library.collection, ClaimsOf(left_out.photo, library.glossary));
  for (int region = 0; region < expected.columns(); ++region)
    EXPECT_NEAR(recall.responses(0, region), expected(0, region), 1e-3);
}

}  // namespace
}  // namespace wherein
