#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "wherein/base/error.h"
#include "wherein/store/encoding.h"
#include "wherein/store/files.h"
#include "wherein/store/local_disk.h"
#include "wherein/store/photos.h"
#include "wherein/store/scenes.h"
#include "wherein/store/schema.h"
#include "wherein/store/state.h"
#include "wherein/store/thumbnail_cache.h"

namespace wherein {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<Label> VariedLabels() {
  const Box box{0.25, 0.25, 0.75, 0.5};
  return {
      {.word = "cow", .box = box, .origin = "a.csv"},
      {.word = "Kuh", .box = box, .mask = ToMask(box, {40, 30}), .category_id = 7, .crowd = true, .origin = "a.csv"},
      {.kind = LabelKind::kDetection, .word = "cow", .score = 0.5, .score_map = Grid<std::uint8_t>({4, 3}, 9)},
      {.kind = LabelKind::kCorrected, .word = "horse", .box = box, .attributes = {"brown"}, .origin = "1"}};
}

TEST(Encoding, KeepsEveryField) {
  EXPECT_EQ(DecodeLabels(EncodeLabels(VariedLabels())), VariedLabels());
  const Metadata metadata{{"hot dog", "animal|dog"}, "A caption", "A credit", "1987-06", -1};
  EXPECT_EQ(DecodeMetadata(EncodeMetadata(metadata)), metadata);
  const Scene scene{{{"dog", {"animal"}, Source::kCorrected, 0.5, Extent::Of(kWholeFrame), {1, 4}, 0, {{"red", 0.25}}}},
                    {{"1987", KeywordState::kInvisible, 0.125},
                     {"cat", KeywordState::kNotFound, 0.5, Hunch{Extent::Of(kWholeFrame), 0.125}}},
                    {255, 3}};
  EXPECT_EQ(DecodeScene(EncodeScene(scene)), scene);
}

TEST(Encoding, RefusesLabelsCutAtAnyByte) {
  const std::string bytes = EncodeLabels(VariedLabels());
  for (std::size_t size = 1; size < bytes.size(); ++size)
    EXPECT_THROW(DecodeLabels(bytes.substr(0, size)), DamagedError);
}

class StoreTest : public testing::Test {
 protected:
  StoreTest() { PrepareSchema(store, folder.path()); }

  TemporaryFolder folder;
  Store store{folder.path() / "library.db"};
};

TEST_F(StoreTest, RefusesANewerFormat) {
  store.RunScript(Format("PRAGMA user_version = {}", kFormatVersion + 1));
  EXPECT_THAT([&] { PrepareSchema(store, folder.path()); }, ThrowsMessage<Error>(HasSubstr("upgrade wherein")));
}

TEST_F(StoreTest, LeavesAnotherProgramsDatabaseAlone) {
  Store foreign(folder.path() / "foreign.db");
  foreign.RunScript("CREATE TABLE notes (text)");
  EXPECT_THROW(PrepareSchema(foreign, folder.path()), Error);
  EXPECT_EQ(foreign.Number("SELECT count(*) FROM sqlite_schema"), 1);
}

TEST_F(StoreTest, AnAbandonedInnerTransactionLeavesTheOuterOne) {
  Transaction outer(store);
  SaveState(store, "kept", "1");
  {
    const Transaction inner(store);
    SaveState(store, "dropped", "1");
  }
  outer.Commit();
  EXPECT_THAT(ListStateKeys(store, ""), ElementsAre("kept"));
}

TEST_F(StoreTest, FilesUnderAFolderExcludeItsNamesakes) {
  for (const char* path : {"/a/b.jpg", "/a b/c.jpg", "/a/\xff/d.jpg", "/ab/e.jpg", "/a.jpg"})
    SaveFile(store, {.path = path});
  EXPECT_THAT(FilesUnder(store, "/a"),
              ElementsAre(Field(&FileSummary::path, "/a/b.jpg"), Field(&FileSummary::path, "/a/\xff/d.jpg")));
  EXPECT_EQ(FilesUnder(store, "/").size(), 5);
  EXPECT_FALSE(HasFilesUnder(store, "/a/b"));
}

TEST_F(StoreTest, APhotoHasTheKeywordsOfItsPresentFiles) {
  const PhotoId id = AddPhoto(store, {4, 3});
  SaveFile(store, {.path = "/a.jpg", .photo = id, .present = false, .metadata = {{"old"}}});
  SaveFile(store, {.path = "/b.jpg", .photo = id, .listed = {{"cow"}}, .metadata = {{"tree"}}});
  SaveFile(store, {.path = "/c.jpg", .photo = id, .metadata = {{"tree", "sky"}}});
  const Photo photo = *LoadPhoto(store, id);
  EXPECT_THAT(photo.paths, ElementsAre("/b.jpg", "/c.jpg", "/a.jpg"));
  EXPECT_THAT(photo.metadata.keywords, ElementsAre("cow", "tree", "sky"));
}

TEST_F(StoreTest, ReplacingLabelsLeavesOtherOrigins) {
  const PhotoId id = AddNamedPhoto(store, "x.jpg", {4, 3}, true, VariedLabels());
  EXPECT_THAT(PhotosWithLabelsFrom(store, "a.csv"), ElementsAre(id));
  EXPECT_EQ(ReplaceLabels(store, id, "a.csv", {}), 2);
  EXPECT_EQ(LoadEnteredLabels(store, id).size(), 2);
  EXPECT_TRUE(PhotosWithLabelsFrom(store, "a.csv").empty());
}

TEST_F(StoreTest, WorkBegunBeforeAChangeCannotClearIt) {
  const PhotoId id = AddPhoto(store, {4, 3});
  const StalePhoto before = *FindStale(store, id);
  MarkStale(store, id);
  EXPECT_FALSE(ClearStale(store, before));
  EXPECT_TRUE(ClearStale(store, *FindStale(store, id)));
}

TEST(ThumbnailCache, DropsTheOldestWhenFullAndOutlivesDamage) {
  const TemporaryFolder folder;
  const Path file = ThumbnailCache::FileIn(folder.path());
  WriteFile(file, std::string(9000, 'x'));
  ThumbnailCache cache(file, 200'000);
  const std::string jpeg(20'000, 'j');
  for (std::uint64_t i = 0; i < 40; ++i) cache.Save({0, i}, jpeg);
  EXPECT_EQ(cache.Find({0, 39}), jpeg);
  EXPECT_EQ(cache.Find({0, 35}), jpeg);
  EXPECT_FALSE(cache.Find({0, 20}));
}

TEST(LocalDisk, TellsSharesFromDisks) {
  for (const char* type : {"nfs4", "cifs", "fuse.sshfs", "9p"}) EXPECT_TRUE(IsNetworkFileSystem(type)) << type;
  for (const char* type : {"ext4", "apfs", "fuseblk", "overlay"}) EXPECT_FALSE(IsNetworkFileSystem(type)) << type;
}

}  // namespace
}  // namespace wherein
