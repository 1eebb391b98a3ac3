#include "wherein/search/marks.h"

#include <gtest/gtest.h>

#include "wherein/search/query_text.h"

namespace wherein {
namespace {

constexpr Box kLeft{0.1F, 0.4F, 0.3F, 0.6F};
constexpr Box kMiddle{0.4F, 0.4F, 0.6F, 0.6F};
constexpr Box kRight{0.7F, 0.4F, 0.9F, 0.6F};

std::vector<std::string> Described(const std::string& word, std::vector<Attribute> attributes) {
  const Scene scene{.objects = {{.word = word, .extent = Extent::Of(kLeft), .attributes = std::move(attributes)}}};
  const MarkedObject mark = ReadMark(kLeft, "", scene, nullptr, Lexicon());
  EXPECT_EQ(mark.word, word);
  return mark.attributes;
}

TEST(ReadMark, KeepsOnlyTheAttributesThatTell) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(Described("car", {{"metal", 1}, {"with wheel", 1}, {"red", 0.99F}}), Names{"red"});
  EXPECT_EQ(Described("car", {{"wooden", 0.9F}, {"red", 0.8F}}), Names{"wooden"});
  EXPECT_EQ(Described("person", {{"cloth", 1}}), Names{});
  for (const char* word : {"People", "man", "girl"}) EXPECT_EQ(Described(word, {{"black", 1}}), Names{}) << word;
}

TEST(RelativeQuery, LinksNeighboursAndLeavesOutWhatFollows) {
  const std::vector<MarkedObject> marks{
      {"dog", {}, Extent::Of(kLeft)}, {"tree", {}, Extent::Of(kRight)}, {"cat", {}, Extent::Of(kMiddle)}};
  EXPECT_EQ(RelativeQuery(marks).links, (std::vector<Link>{{0, Relation::kLeftOf, 2}, {2, Relation::kLeftOf, 1}}));
}

TEST(RelativeQuery, NestedMarksAreInside) {
  const std::vector<MarkedObject> marks{{"table", {}, Extent::Of(kWholeFrame)}, {"cake", {}, Extent::Of(kMiddle)}};
  EXPECT_EQ(ToText(RelativeQuery(marks)), "table, cake inside table");
}

}  // namespace
}  // namespace wherein
