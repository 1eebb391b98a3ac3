#include "wherein/photo/find.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

namespace wherein {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

class FindTest : public testing::Test {
 protected:
  void Make(std::initializer_list<const char*> names) const {
    for (const char* name : names) WriteFile(root / name, name);
  }
  FoundFiles Find(const std::vector<std::string>& excludes = {}) const { return FindPhotos({&root, 1}, excludes); }
  std::vector<std::string> Names(const FoundFiles& found) const {
    std::vector<std::string> names;
    names.reserve(found.files.size());
    for (const FoundFile& file : found.files) names.push_back(file.path.lexically_relative(root));
    return names;
  }

  TemporaryFolder folder;
  Path root = CanonicalPath(folder.path()) / "photos";
};

TEST_F(FindTest, PassesOverWhatIsNotAPhoto) {
  Make({"b.JPG", "a/odd\xFF\n.png", "notes.txt", "._b.JPG", ".hidden/c.jpg", "@eaDir/b.JPG/thumb.jpg",
        "x Previews.lrdata/p.jpg", "cache/CACHEDIR.TAG", "cache/t.jpg", "album.jpg/d.heic", "lone.xmp"});
  mkfifo((root / "pipe.jpg").c_str(), 0600);
  EXPECT_THAT(Names(Find()), ElementsAre("a/odd\xFF\n.png", "album.jpg/d.heic", "b.JPG"));
}

TEST_F(FindTest, PairsRawsAndSidecars) {
  Make({"a.jpg", "a.NEF", "a.xmp", "a.NEF.xmp", "a.png", "a.png.xmp", "b.cr2", "b.cr2.XMP", "c.1.jpg", "c.1.xmp"});
  const FoundFiles found = Find();
  ASSERT_THAT(Names(found), ElementsAre("a.jpg", "a.png", "b.cr2", "c.1.jpg"));
  EXPECT_THAT(found.files[0].companions, ElementsAre(root / "a.NEF"));
  EXPECT_THAT(found.files[0].sidecars, ElementsAre(root / "a.NEF.xmp", root / "a.xmp"));
  EXPECT_THAT(found.files[1].sidecars, ElementsAre(root / "a.png.xmp", root / "a.xmp"));
  EXPECT_THAT(found.files[2].sidecars, ElementsAre(root / "b.cr2.XMP"));
  EXPECT_THAT(found.files[3].sidecars, ElementsAre(root / "c.1.xmp"));
  EXPECT_EQ(FilesOfPhoto(root / "a.NEF").path, root / "a.jpg");
  EXPECT_EQ(FilesOfPhoto(root / "a.jpg").stamp, found.files[0].stamp);
}

TEST_F(FindTest, StampFollowsTheSidecar) {
  Make({"a.jpg"});
  const Hash alone = Find().files[0].stamp;
  EXPECT_EQ(Find().files[0].stamp, alone);
  Make({"a.xmp"});
  const Hash with_sidecar = Find().files[0].stamp;
  EXPECT_NE(with_sidecar, alone);
  WriteFile(root / "a.xmp", "edited");
  EXPECT_NE(Find().files[0].stamp, with_sidecar);
}

TEST_F(FindTest, FollowsLinksOnceAndNeverUpwards) {
  Make({"a/1.jpg", "../elsewhere/2.jpg", "../private/3.jpg"});
  fs::create_directory_symlink("..", root / "a/loop");
  fs::create_directory_symlink("..", root / "up");
  fs::create_directory_symlink("a", root / "again");
  fs::create_directory_symlink("../elsewhere", root / "out");
  fs::create_symlink("self", root / "self");
  const FoundFiles found = Find();
  EXPECT_THAT(Names(found), ElementsAre("../elsewhere/2.jpg", "a/1.jpg"));
  ASSERT_EQ(found.problems.size(), 1);
  EXPECT_EQ(found.problems[0].path, root / "self");
}

TEST_F(FindTest, Excludes) {
  Make({"a.jpg", "b.PNG", "drafts/c.jpg", "2019/raw/d.jpg", "2020/raw/e.jpg", "[old]/f.jpg"});
  EXPECT_THAT(Names(Find({"*.png", "drafts/", "2019/raw", "[old]"})), ElementsAre("2020/raw/e.jpg", "a.jpg"));
  EXPECT_THAT(Names(Find({"**/raw/**", root / "drafts", "?old?"})), ElementsAre("a.jpg", "b.PNG"));
}

TEST_F(FindTest, ReportsAMissingRoot) {
  const FoundFiles found = Find();
  EXPECT_THAT(found.files, IsEmpty());
  ASSERT_EQ(found.problems.size(), 1);
  EXPECT_EQ(found.problems[0].path, root);
}

}  // namespace
}  // namespace wherein
