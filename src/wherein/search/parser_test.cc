#include "wherein/search/parser.h"

#include <gmock/gmock.h>

#include "wherein/search/completion.h"
#include "wherein/search/query_text.h"
#include "wherein/search/search_testing.h"

namespace wherein {
namespace {

using testing::HasSubstr;

const WordList& Words() {
  static const WordList words = [] {
    WordList::Uses uses;
    for (const char* word :
         {"cow", "tree", "car", "dog", "cat", "sofa", "table", "person", "sky", "boat", "horse", "beach",
          "dining table", "potted plant", "Statue of Liberty", "zq7", "building", "grass"}) {
      uses[word] = {.photos = 30, .tagged = 30, .located = 30};
    }
    uses["nearby"] = {.photos = 1, .tagged = 1, .located = 1};
    uses["Paris"] = {.photos = 40, .tagged = 40, .invisible = 40};
    return WordList(uses, Lexicon());
  }();
  return words;
}

std::string Understood(std::string_view text) { return ToText(ParseQuery(text, Words())); }

QueryError ErrorOf(std::string_view text) {
  try {
    ADD_FAILURE() << text << " was read as " << Understood(text);
  } catch (const QueryError& error) {
    return error;
  }
  return {"", 0, 0};
}

TEST(Parser, ReadsTextAsPeopleTypeIt) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"A red car to the left of a tree.", "red car left of tree"},
      {"two dogs on a sofa", "two dogs on sofa"},
      {"sky in the top third, no people", "sky in the top third, no people"},
      {"big boat near a lighthouse", "large boat near lighthouse"},
      {"cat or dog under a table", "cat or dog under table"},
      {"horizontal, lighthouse on the right, empty sky on the left",
       "lighthouse on the right, empty sky on the left, horizontal"},
      {"cow left of tree, cow above grass", "cow left of tree, cow above grass"},
      {"cow left of a tree and above the grass", "cow left of tree, cow above grass"},
      {"dog left of a dog", "dog #1 left of dog #2"},
      {"red car, blue car", "red car #1, blue car #2"},
      {"dog between two trees", "dog between tree #1 and tree #2"},
      {"cat and dog on a sofa", "cat, dog on sofa, cat on sofa"},
      {"black and white cow", "black white cow"},
      {"show me photos of a black cat on the left of the picture", "black cat on the left"},
      {"dog in the top-left corner", "dog on the left and at the top"},
      {"beach without people or cars", "beach, no people or cars"},
      {"person not on a horse", "person not on horse"},
      {"at least 3 cows", "at least three cows"},
      {"a herd of cows", "at least three cows"},
      {"the car is red", "red car"},
      {"car with wheels", "car (\"with wheel\")"},
      {"potted plant on dining table", "potted plant on dining table"},
      {"hot dog", "hot dog"},
      {"beach dog", "beach, dog"},
      {"boat left of the Statue of Liberty", "boat left of \"statue of liberty\""},
      {"zq7 above cow", "\"zq7\" above cow"},
      {"cow in Paris", "cow, keyword:paris"},
      {"birthday party", "about:\"birthday party\""},
      {"dog at a wedding", "dog, about:\"wedding\""},
      {"copy space at the top", "empty space at the top"},
      {"cow in 1987, 4 stars", "cow, in 1987, rating>=4"},
      {"cow before June 1990 folder:\"My Trips\"", "cow, date<1990-06, folder:\"My Trips\""},
      {"cow, -keyword:Paris, over 12 megapixels", "cow, not keyword:Paris, megapixels>12"},
      {"dog at [0.1, 0.2, 0.5, 0.9]", "dog at [0.1 0.2 0.5 0.9]"},
  };
  for (const auto& [text, understood] : cases) {
    EXPECT_EQ(Understood(text), understood) << text;
    EXPECT_EQ(Understood(understood), understood);
  }
}

TEST(Parser, ARepeatedWordIsTheSameThing) {
  const Query query = ParseQuery("red car left of tree, cars below the sky", Words());
  EXPECT_EQ(query.things.size(), 3);
  EXPECT_THAT(query.links, testing::ElementsAre(Link{0, Relation::kLeftOf, 1}, Link{0, Relation::kBelow, 2}));
}

TEST(Parser, DatesCoverAllTheirDays) {
  const Filter filter = ParseQuery("from the 1980s to June 1995", Words()).filters.at(0);
  EXPECT_EQ(filter.least, 19800000);
  EXPECT_EQ(filter.most, 19950699);
}

TEST(Parser, PointsAtTheWordAtFault) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"cow left of", "left of"},
      {"above a tree", "above"},
      {"cow across a tree", "across"},
      {"cow qqzzx tree", "qqzzx"},
      {"cow, colour:red", "colour"},
      {"cow date:1987-13", "date:1987-13"},
      {"cow between a tree", "between"},
      {"cow \"tree", "\"tree"},
      {"cow at [0 0 2 2]", "[0 0 2 2]"},
      {"on the left", "on the left"},
      {"cow or", "or"},
      {"cow near no tree", "near"},
  };
  for (const auto& [text, word] : cases) {
    const QueryError error = ErrorOf(text);
    EXPECT_EQ(text.substr(error.position, error.length), word) << error.what();
  }
}

TEST(Parser, SuggestsWhatATypoMeant) {
  EXPECT_EQ(ErrorOf("cow left of a biulding").suggestion, "cow left of a building");
  EXPECT_EQ(ErrorOf("cow abvoe tree").suggestion, "cow above tree");
  EXPECT_EQ(Understood("\"biulding\""), "\"biulding\"");
}

TEST(Parser, RefusesWhatIsPastALimit) {
  EXPECT_THAT(ErrorOf(std::string(kMostQueryBytes + 1, 'a')).what(), HasSubstr("limit"));
  std::string text = "cow";
  for (std::size_t i = 1; i < kMostThings; ++i) text += ", another cow";
  EXPECT_EQ(ParseQuery(text, Words()).things.size(), kMostThings);
  EXPECT_THAT(ErrorOf(text + ", dog").what(), HasSubstr("limit"));
}

TEST(Parser, ReadsBackEveryQueryThatIsPrinted) {
  Dice dice(1);
  for (int i = 0; i < 2000; ++i) {
    const Query query =
        dice.AnyQuery({"dog", "cow", "dining table", "nearby", "zq7", "a \"b\", c", "1987", "orange", "building"},
                      {"red", "large", "hot", "rusty", "with wheel", "sleeping", "empty", "wooden"});
    const std::string text = ToText(query);
    Query read = ParseQuery(text, Words());
    // A bare word that names no object is taken for the whole photo.
    for (Thing& thing : read.things) thing.whole_photo = false;
    ASSERT_EQ(read.things, query.things) << text << " was read as " << ToText(read);
    ASSERT_THAT(read.links, testing::UnorderedElementsAreArray(query.links)) << text;
  }
}

TEST(Parser, AnyJumbleIsAQueryOrAnErrorWithinTheText) {
  const std::vector<std::string> pieces{
      "cow",  "tree",    "red",         "no",    "two",  "of", "and",        "or",      ",",       "left of", "between",
      "(",    ")",       "on the left", "#2",    "\"",   "at", "[0 0 1 1]",  "1987",    "rating>", "the",     "is",
      "with", "at most", "sleeping",    "empty", "\xff", "-",  "containing", "about:x", "in",      "Paris"};
  Dice dice(2);
  int understood = 0;
  for (int i = 0; i < 5000; ++i) {
    std::string text;
    for (int count = dice.Below(7); count >= 0; --count) text += dice.Pick(pieces) + ' ';
    std::string printed;
    try {
      printed = Understood(text);
    } catch (const QueryError& error) {
      ASSERT_LE(error.position + error.length, text.size()) << text;
      continue;
    }
    ++understood;
    ASSERT_NO_THROW(Understood(printed)) << text << " printed as " << printed;
  }
  EXPECT_GT(understood, 300);
}

TEST(Completion, FinishesWordsAndPhrases) {
  EXPECT_EQ(Complete("cow left of dining t", Words(), 5).at(0).text, "cow left of dining table");
  EXPECT_EQ(Complete("cow in fr", Words(), 5).at(0).text, "cow in front of");
  EXPECT_EQ(Complete("", Words(), 1).at(0).word, "paris");
}

}  // namespace
}  // namespace wherein
