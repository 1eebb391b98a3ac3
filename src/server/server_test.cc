#include <gmock/gmock.h>

#include <random>
#include <set>
#include <sstream>

#include "server/file_names.h"
#include "server/guard.h"
#include "server/recent.h"
#include "server/routes.h"
#include "server/zip.h"
#include "wherein/library/library.h"
#include "wherein/photo/text.h"

namespace wherein::embedded {
std::string_view OpenApi();
}

namespace wherein::server {
namespace {

using testing::ElementsAre;
using testing::MatchesRegex;
using testing::Optional;
using testing::Pair;

TEST(Routes, AreThoseOfTheOpenApiFile) {
  std::set<std::string> documented;
  std::istringstream lines{std::string(embedded::OpenApi())};
  std::string path;
  for (std::string line; std::getline(lines, line) && line != "components:";) {
    if (line.starts_with("  /")) path = line.substr(2, line.size() - 3);
    for (const char* method : {"get", "post", "put", "patch", "delete"}) {
      if (line == Format("    {}:", method)) documented.insert(Format("{} {}", method, path));
    }
  }
  const TemporaryFolder folder;
  Library library({.folder = folder.path()});
  std::set<std::string> served;
  for (const Route& route : AllRoutes(library, {})) {
    if (route.path.starts_with("/api/")) served.insert(Format("{} {}", LowerAscii(route.method), route.path));
  }
  EXPECT_TRUE(served.contains("get /api/search"));
  EXPECT_EQ(served, documented);
}

TEST(MatchPath, TakesWholeSegments) {
  EXPECT_THAT(MatchPath("/a/{id}/b", "/a/12/b"), Optional(ElementsAre(Pair("id", "12"))));
  EXPECT_TRUE(MatchPath("/", "/"));
  for (const char* path : {"", "/", "/a/12", "/a//b", "/a/12/b/", "/a/1/2/b", "/a/12/c"}) {
    EXPECT_FALSE(MatchPath("/a/{id}/b", path)) << path;
  }
}

TEST(IsLoopback, KnowsOnlyThisMachine) {
  for (const char* host : {"localhost", "LocalHost", "127.0.0.1", "127.8.9.1", "::1"}) EXPECT_TRUE(IsLoopback(host));
  for (const char* host : {"", "0.0.0.0", "::", "192.0.2.1", "localhost.example", "127.0.0.1.example", "127"}) {
    EXPECT_FALSE(IsLoopback(host)) << host;
  }
}

TEST(DistinctNames, DifferWhateverTheCase) {
  DistinctNames names;
  EXPECT_EQ(names.Take("a.jpg"), "a.jpg");
  EXPECT_EQ(names.Take("A.JPG"), "A (2).JPG");
  EXPECT_EQ(names.Take("a (2).jpg"), "a (2) (2).jpg");
  EXPECT_EQ(names.Take("../b"), "_.._b");
}

TEST(Attachment, KeepsAnyNameAsText) {
  EXPECT_EQ(Attachment("Výlet \"1\".jpg"),
            "attachment; filename=\"V__let__1_.jpg\"; filename*=UTF-8''V%C3%BDlet%20_1_.jpg");
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string name(random() % 12, ' ');
    for (char& byte : name) byte = static_cast<char>(random());
    EXPECT_THAT(Attachment(name),
                MatchesRegex(R"(attachment; filename="[-A-Za-z0-9._]+"; filename\*=UTF-8''[-A-Za-z0-9._%]+)"));
  }
}

TEST(Recent, ForgetsWhatWasUsedLongestAgo) {
  Recent<int> recent(2);
  const std::string first = recent.Add(std::make_shared<int>(1));
  const std::string second = recent.Add(std::make_shared<int>(2));
  ASSERT_TRUE(recent.Find(first));
  recent.Add(std::make_shared<int>(3));
  EXPECT_THAT(recent.Find(first), testing::Pointee(1));
  EXPECT_FALSE(recent.Find(second));
}

TEST(WriteZip, StreamsInPiecesAndNeverEndsABrokenZip) {
  constexpr std::string_view kEndOfZip = "PK\x05\x06";
  const TemporaryFolder folder;
  WriteFile(folder.path() / "large", std::string(3'000'000, 'x'));
  std::string zip;
  std::size_t largest = 0;
  const Sink sink = [&](std::string_view bytes) {
    zip += bytes;
    largest = std::max(largest, bytes.size());
  };
  std::vector<ZipEntry> entries = {{"large", folder.path() / "large"}};
  WriteZip(entries, sink);
  EXPECT_TRUE(zip.contains(kEndOfZip));
  EXPECT_LT(largest, 1'000'000);

  EXPECT_THROW(WriteZip(entries, [](std::string_view) { throw Cancelled(); }), Cancelled);

  zip.clear();
  entries.push_back({"gone", folder.path() / "gone"});
  EXPECT_THROW(WriteZip(entries, sink), Error);
  EXPECT_FALSE(zip.contains(kEndOfZip));
}

}  // namespace
}  // namespace wherein::server
