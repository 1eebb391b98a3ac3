#include <gmock/gmock.h>

#include <random>
#include <ranges>

#include "wherein/base/error.h"
#include "wherein/exchange/export_folder.h"
#include "wherein/exchange/splits.h"

namespace wherein {
namespace {

namespace fs = std::filesystem;

void Export(const Path& out, const std::map<std::string, std::string>& files) {
  ExportFolder folder(out, "test", true);
  for (const auto& [name, bytes] : files) folder.Write(name, bytes);
  folder.Commit();
}

TEST(ExportFolderTest, ReplacesItsOwnFilesAndNoOthers) {
  const TemporaryFolder folder;
  const Path& out = folder.path();
  WriteFile(out / "theirs", "precious");
  Export(out, {{"a", "1"}, {"val/b", "1"}, {"edited", "1"}});
  WriteFile(out / "edited", "by hand");

  EXPECT_THROW(Export(out, {{"a", "2"}, {"theirs", "2"}}), Error);
  EXPECT_THROW(Export(out, {{"a", "2"}, {"edited", "2"}}), Error);
  EXPECT_EQ(ReadFile(out / "a"), "1");

  Export(out, {{"a", "3"}});
  EXPECT_EQ(ReadFile(out / "a"), "3");
  EXPECT_FALSE(fs::exists(out / "val"));
  EXPECT_EQ(ReadFile(out / "theirs"), "precious");
  EXPECT_EQ(ReadFile(out / "edited"), "by hand");
}

TEST(ExportFolderTest, AnUnfinishedExportLeavesNothing) {
  const TemporaryFolder folder;
  ExportFolder(folder.path() / "out", "test", true).Write("a", "1");
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(ExportFolderTest, ClearsWhatAKilledExportLeftAndNotARunningOne) {
  const TemporaryFolder folder;
  const auto kill_an_export = [&] {
    ExportFolder killed(folder.path(), "test", true);
    killed.Write("a", "1");
    std::_Exit(0);
  };
  EXPECT_EXIT(kill_an_export(), testing::ExitedWithCode(0), "");
  const Path draft = *std::filesystem::directory_iterator(folder.path());
  ExportFolder running(folder.path(), "test", true);
  EXPECT_FALSE(std::filesystem::exists(draft));
  running.Write("b", "2");
  ExportFolder(folder.path(), "other", true).Commit();
  running.Commit();
  EXPECT_EQ(ReadFile(folder.path() / "b"), "2");
}

TEST(ExportFolderTest, AnyWordMakesOneName) {
  EXPECT_EQ(SafeFileName("../x"), "%2E.%2Fx");
  EXPECT_EQ(SafeFileName("hot dog, Dänemark"), "hot dog, Dänemark");
  EXPECT_LT(SafeFileName(std::string(999, '/')).size(), 200);
  EXPECT_NE(SafeFileName(std::string(999, 'a')), SafeFileName(std::string(998, 'a')));
}

TEST(SplitsTest, NearDuplicatesStayTogetherAndSharesAreKept) {
  std::mt19937 random(11);
  std::normal_distribution<float> normal;
  std::vector<SplitItem> items;
  for (int scene = 0; scene < 500; ++scene) {
    std::vector<float> embedding(64);
    for (float& value : embedding) value = normal(random);
    for (int shot = 0; shot < 2; ++shot) {
      items.push_back({{random(), random()}, FingerprintOf(embedding)});
      for (float& value : embedding) value += 0.2F * normal(random);
    }
  }
  const std::vector<double> shares{7, 2, 1};
  const std::vector<int> splits = AssignSplits(items, shares, 0);
  for (std::size_t i = 0; i < items.size(); i += 2) EXPECT_EQ(splits[i], splits[i + 1]);
  EXPECT_EQ(std::ranges::count(splits, 1), 200);
  EXPECT_EQ(std::ranges::count(splits, 2), 100);
  EXPECT_NE(AssignSplits(items, shares, 1), splits);

  std::ranges::reverse(items);
  EXPECT_TRUE(std::ranges::equal(AssignSplits(items, shares, 0), splits | std::views::reverse));
}

TEST(SplitsTest, EverySplitGetsAPhotoWhileThereAreAny) {
  const std::vector<double> shares{98, 1, 1};
  EXPECT_THAT(AssignSplits(std::vector<SplitItem>{{{1}}, {{2}}, {{3}}}, shares, 0),
              testing::UnorderedElementsAre(0, 1, 2));
  EXPECT_THAT(AssignSplits(std::vector<SplitItem>(1), shares, 0), testing::ElementsAre(0));
}

}  // namespace
}  // namespace wherein
