#include "wherein/alignment/apply.h"

#include <gmock/gmock.h>

#include "wherein/alignment/scenes_testing.h"

namespace wherein {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

// Two of a thing, side by side and touching, under the sky.
SketchedPhoto Meadow(const std::string& thing, std::vector<std::string> keywords) {
  return {1,
          {"ssssssss", "ssssssss", "gaabbggg", "gaabbggg", "gggggggg"},
          {{'s', "sky"}, {'g', "grass"}, {'a', thing}, {'b', thing}},
          std::move(keywords)};
}

SketchedPhoto Detected(const std::string& thing, std::vector<std::string> keywords) {
  return Meadow(thing, std::move(keywords)).Detect('a', thing).Detect('b', thing);
}

std::vector<Object> ObjectsNamed(Scene scene, std::string_view word) {
  std::erase_if(scene.objects, [&](const Object& object) { return object.word != word; });
  return scene.objects;
}

TEST(Align, LocatesEachKeywordOfALonePhotoAndTwoCowsAreTwo) {
  const SketchedPhoto photo = Detected("cow", {"Cows", "grass", "sky"});
  const Scene scene = SketchedLibrary().SceneOf(photo);
  EXPECT_EQ(RegionsNamed(scene, "sky"), photo.RegionsOf("s"));
  EXPECT_EQ(RegionsNamed(scene, "grass"), photo.RegionsOf("g"));
  EXPECT_THAT(ObjectsNamed(scene, "Cows"), UnorderedElementsAre(Field(&Object::regions, photo.RegionsOf("a")),
                                                                Field(&Object::regions, photo.RegionsOf("b"))));
  for (const Object& object : scene.objects) {
    EXPECT_EQ(object.source, Source::kKeyword);
    EXPECT_GT(object.confidence, 0.5F) << object.word;
  }
}

TEST(Align, InvisibleAndAbsentWordsGetNoPixels) {
  const SketchedPhoto photo = Detected("cow", {"cow", "grass", "sky", "1987", "Paris", "nostalgia", "bus"});
  const Scene scene = SketchedLibrary().SceneOf(photo);
  for (const char* word : {"1987", "Paris", "nostalgia"})
    EXPECT_EQ(StateOf(scene, word), KeywordState::kInvisible) << word;
  EXPECT_EQ(StateOf(scene, "bus"), KeywordState::kNotFound);
  EXPECT_EQ(StateOf(scene, "cow"), KeywordState::kLocated);
  EXPECT_THAT(scene.objects, SizeIs(4));
}

TEST(Align, WhatNoKeywordNamesIsGuessed) {
  for (const std::vector<std::string>& keywords : {std::vector<std::string>{"cow"}, {}}) {
    const SketchedPhoto photo = Detected("cow", keywords);
    const Scene scene = SketchedLibrary().SceneOf(photo);
    EXPECT_EQ(RegionsNamed(scene, "cow"), photo.RegionsOf("ab"));
    EXPECT_EQ(RegionsNamed(scene, "sky"), photo.RegionsOf("s"));
    for (const Object& object : scene.objects) {
      EXPECT_EQ(object.source, std::ranges::contains(keywords, object.word) ? Source::kKeyword : Source::kGuessed);
    }
  }
}

TEST(Align, SynonymsAndAncestorsShareOneObject) {
  const SketchedPhoto photo = Detected("dog", {"Miscellaneous|animal|dog|poodle", "Dogs", "mammal"});
  const Scene scene = SketchedLibrary().SceneOf(photo);
  const std::vector<Object> poodles = ObjectsNamed(scene, "poodle");
  ASSERT_THAT(poodles, SizeIs(2));
  EXPECT_THAT(poodles[0].aliases, UnorderedElementsAre("dog", "Dogs", "animal", "mammal"));
  EXPECT_EQ(StateOf(scene, "animal"), KeywordState::kLocated);
}

TEST(Align, ANameUnderItsKindIsFoundAsThatKind) {
  const SketchedPhoto photo = Detected("dog", {"dog|Oskar"});
  EXPECT_EQ(RegionsNamed(SketchedLibrary().SceneOf(photo), "Oskar"), photo.RegionsOf("ab"));
}

TEST(Align, ColoursTellTwoCarsApart) {
  SketchedPhoto photo = Detected("car", {"red car", "blue car"});
  photo.Paint('a', {30, 60, 200}).Paint('b', {200, 20, 25});
  const Scene scene = SketchedLibrary().SceneOf(photo);
  EXPECT_EQ(RegionsNamed(scene, "blue car"), photo.RegionsOf("a"));
  EXPECT_EQ(RegionsNamed(scene, "red car"), photo.RegionsOf("b"));
}

TEST(Align, CaptionNounsAreLocated) {
  SketchedPhoto photo = Detected("horse", {});
  photo.photo.metadata.caption = "Two horses are standing on the grass.";
  const Scene scene = SketchedLibrary().SceneOf(photo);
  EXPECT_EQ(RegionsNamed(scene, "horses"), photo.RegionsOf("ab"));
  EXPECT_EQ(StateOf(scene, "grass"), KeywordState::kLocated);
}

TEST(Align, AVeryLongListStillFindsWhatIsThere) {
  std::vector<std::string> keywords;
  for (int year = 1800; year < 1990; ++year) keywords.push_back(std::to_string(year));
  keywords.append_range(std::array{"cow", "sky"});
  const SketchedPhoto photo = Detected("cow", keywords);
  const Scene scene = SketchedLibrary().SceneOf(photo);
  EXPECT_EQ(RegionsNamed(scene, "cow"), photo.RegionsOf("ab"));
  EXPECT_THAT(scene.keywords, SizeIs(keywords.size()));
}

TEST(Align, CorrectionsOutrankEvidence) {
  SketchedPhoto photo = Detected("cow", {"cow", "grass"});
  photo.photo.labels = {{.kind = LabelKind::kCorrected, .word = "yak", .box = photo.BoxOf('a')},
                        {.kind = LabelKind::kRejected, .word = "grass", .box = kWholeFrame}};
  const Scene scene = SketchedLibrary().SceneOf(photo);
  EXPECT_THAT(ObjectsNamed(scene, "yak"), ElementsAre(Field(&Object::source, Source::kCorrected)));
  EXPECT_EQ(RegionsNamed(scene, "yak"), photo.RegionsOf("a"));
  EXPECT_EQ(RegionsNamed(scene, "cow"), photo.RegionsOf("b"));
  EXPECT_THAT(RegionsNamed(scene, "grass"), IsEmpty());
  EXPECT_EQ(StateOf(scene, "grass"), KeywordState::kNotFound);
}

TEST(Align, ARejectedGuessDoesNotComeBack) {
  SketchedPhoto photo = Detected("cow", {});
  photo.photo.labels = {{.kind = LabelKind::kRejected, .word = "cow", .box = photo.BoxOf('a')}};
  EXPECT_EQ(RegionsNamed(SketchedLibrary().SceneOf(photo), "cow"), photo.RegionsOf("b"));
}

TEST(Align, AWordSetInvisibleGetsNoPixels) {
  const std::vector<WordSetting> settings{{.word = "cow", .kind = WordKind::kInvisible}};
  const Scene scene = SketchedLibrary(settings).SceneOf(Detected("cow", {"cow"}));
  EXPECT_EQ(StateOf(scene, "cow"), KeywordState::kInvisible);
  EXPECT_THAT(RegionsNamed(scene, "cow"), IsEmpty());
}

TEST(Align, TheUsersOwnDetectorLocatesJargon) {
  SketchedPhoto photo = Meadow("barrel", {"zq17", "grass", "sky"});
  const Box both = Union(photo.BoxOf('a'), photo.BoxOf('b'));
  Label by_map{.kind = LabelKind::kDetection, .word = "zq17", .box = kWholeFrame};
  by_map.score_map = ToCells(ToMask(both, {64, 40}), {64, 40});
  for (std::uint8_t& score : by_map.score_map.cells()) score *= 250;
  for (const Label& label :
       {Label{.kind = LabelKind::kDetection, .word = "zq17", .box = both, .score = 0.98F}, by_map}) {
    photo.photo.labels = {label};
    EXPECT_EQ(RegionsNamed(SketchedLibrary().SceneOf(photo), "zq17"), photo.RegionsOf("ab"));
  }
}

TEST(Align, ThePapersWayEveryRegionGetsAKeywordAndEveryKeywordARegion) {
  for (const Fusion fusion : {Fusion::kNone, Fusion::kProduct, Fusion::kAverage}) {
    SketchedLibrary library;
    library.options = {.fusion = fusion, .pooling = Pooling::kMax, .something_else = false};
    const Scene scene = library.SceneOf(Detected("cow", {"cow", "grass", "piano"}));
    std::size_t regions = 0;
    for (const char* word : {"cow", "grass", "piano"}) {
      EXPECT_THAT(scene.objects, Contains(Field(&Object::word, word)));
      regions += RegionsNamed(scene, word).size();
    }
    EXPECT_EQ(regions, 40);
  }
}

}  // namespace
}  // namespace wherein
