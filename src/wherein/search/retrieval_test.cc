#include "wherein/search/retrieval.h"

#include <gmock/gmock.h>

#include <map>

#include "wherein/lexicon/everyday.h"
#include "wherein/search/filters.h"
#include "wherein/search/gatherer.h"
#include "wherein/search/parser.h"
#include "wherein/search/query_text.h"
#include "wherein/search/search_testing.h"

namespace wherein {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class IndexTest : public testing::Test {
 protected:
  static Photo PhotoNumbered(int id) {
    return {.id = static_cast<PhotoId>(id), .paths = {"a.jpg"}, .size = {400, 300}};
  }
  static Object ObjectAt(const std::string& word, const Box& box) { return {.word = word, .extent = Extent::Of(box)}; }

  void Publish(const std::vector<Document>& documents, std::span<const PhotoId> removed = {}) {
    SegmentBuilder builder;
    for (const Document& document : documents) builder.Add(document);
    index = OpenIndex(folder.path(), ManifestOf(ChangeIndex(folder.path(), index, builder, removed)));
    SweepIndexFolder(folder.path(), index);
  }

  Retrieval Find(const std::string& text) const {
    const WordList words(WordUsesOf(index), Lexicon());
    return Retrieve(index, words, ParseQuery(text, words), {}, sources);
  }

  static std::vector<int> Numbers(const Retrieval& retrieval) {
    std::vector<int> numbers;
    numbers.reserve(retrieval.photos.size());
    for (const FoundPhoto& found : retrieval.photos) numbers.push_back(static_cast<int>(found.photo));
    return numbers;
  }

  TemporaryFolder folder;
  SearchIndex index;
  PixelSources sources;
};

const std::vector<std::string>& Vocabulary() {
  static const std::vector<std::string> words{"cow",    "Cows",   "dog",    "tree", "car",
                                              "person", "person", "person", "sky",  "kite"};
  return words;
}

Document AnyDocument(Dice& dice, int id) {
  Scene scene;
  for (int count = dice.Below(7); count > 0; --count) {
    Object& object =
        scene.objects.emplace_back(Object{.word = dice.Pick(Vocabulary()), .extent = Extent::Of(dice.AnyBox())});
    if (dice.OneIn(2)) object.confidence = dice.Fraction();
    if (dice.OneIn(4)) object.source = Source::kGuessed;
    if (dice.OneIn(4)) object.attributes.push_back({"red", dice.Fraction()});
    if (dice.OneIn(10)) object.aliases.emplace_back("animal");
  }
  if (dice.OneIn(4)) scene.keywords.push_back({dice.Pick(Vocabulary())});
  const Photo photo{.id = static_cast<PhotoId>(id), .paths = {"a.jpg"}, .size = {300, 200 + dice.Below(200)}};
  return MakeDocument(photo, scene, nullptr);
}

// Matches every photo in full, with no postings and no bounds.
std::vector<std::pair<PhotoId, float>> BruteForce(const Segment& all, const Plan& plan, std::size_t limit) {
  Matcher matcher(plan.query);
  Gatherer gatherer(plan, all);
  const Filters filters(plan, all);
  std::vector<std::pair<Grade, PhotoId>> graded;
  for (std::uint32_t document = 0; document < all.size(); ++document) {
    const DocumentView view = all.View(document);
    const auto placement = matcher.Match(gatherer.Gather(view, nullptr), {});
    if (placement && filters.Pass(document)) graded.emplace_back(placement->grade, view.row->id);
  }
  std::ranges::stable_sort(graded, std::greater(), &std::pair<Grade, PhotoId>::first);
  std::vector<std::pair<PhotoId, float>> best;
  for (const auto& [grade, photo] : std::span(graded).first(std::min(limit, graded.size()))) {
    best.emplace_back(photo, matcher.Score(grade));
  }
  return best;
}

TEST_F(IndexTest, ReturnsExactlyWhatBruteForceReturnsAfterManyChanges) {
  Dice dice(5);
  std::map<int, Document> standing;
  for (int round = 0; round < 30; ++round) {
    std::vector<Document> batch;
    const auto removed = static_cast<PhotoId>(dice.Below(6000));
    standing.erase(static_cast<int>(removed));
    for (int count = round == 0 ? 9000 : dice.Below(200); count > 0; --count) {
      const int id = dice.Below(6000);
      batch.push_back(standing[id] = AnyDocument(dice, id));
    }
    Publish(batch, {&removed, 1});
  }
  EXPECT_THAT(index.parts.size(), testing::AllOf(testing::Gt(1), testing::Lt(12)));
  const TemporaryFolder other;
  SegmentBuilder builder;
  for (const auto& [id, document] : standing) builder.Add(document);
  const SearchIndex whole = ChangeIndex(other.path(), {}, builder, {});

  const WordList words(WordUsesOf(index), Lexicon());
  for (int round = 0; round < 300; ++round) {
    Query query = dice.AnyQuery({"cow", "animal", "tree", "person", "kite", "sky", "giraffe"}, {"red", "large"});
    if (dice.OneIn(6)) query.filters.push_back({.kind = Filter::Kind::kHorizontal, .negated = dice.OneIn(2)});
    if (dice.OneIn(6)) query.filters.push_back({.text = "dog", .negated = dice.OneIn(2)});
    const std::size_t limit = dice.Pick<std::size_t>({1, 20, 20, 500});
    std::vector<std::pair<PhotoId, float>> found;
    for (const FoundPhoto& photo : Retrieve(index, words, query, {.limit = limit}, sources).photos) {
      found.emplace_back(photo.photo, photo.score);
    }
    ASSERT_EQ(found, BruteForce(*whole.parts[0].segment, MakePlan(query, words), limit)) << ToText(query);
  }
}

TEST_F(IndexTest, PutsFullMatchesFirstAndSaysWhatThePartialOnesFail) {
  const Box left{0, 0.4F, 0.2F, 0.6F};
  const Box right{0.6F, 0.1F, 1, 0.9F};
  Photo waiting = PhotoNumbered(4);
  waiting.has_file = true;
  waiting.metadata.keywords = {"cow", "tree"};
  Publish({MakeDocument(PhotoNumbered(1), {{ObjectAt("cow", right), ObjectAt("tree", left)}}, nullptr),
           MakeDocument(PhotoNumbered(2), {{ObjectAt("Cows", left), ObjectAt("tree", right)}}, nullptr),
           MakeDocument(PhotoNumbered(3), {{ObjectAt("tree", left)}}, nullptr),
           MakeDocument(waiting, SceneWithoutPixels(waiting), nullptr)});
  const Retrieval found = Find("cow left of a tree");
  ASSERT_THAT(Numbers(found), testing::UnorderedElementsAre(1, 2, 4));
  EXPECT_EQ(Numbers(found)[0], 2);
  EXPECT_FALSE(found.photos[0].partial);
  EXPECT_EQ(found.photos[0].matches[0].word, "Cows");
  EXPECT_TRUE(found.photos[1].partial);
  EXPECT_THAT(found.photos[1].unmet, ElementsAre("cow left of tree"));
  EXPECT_EQ(found.waiting, 1);
  EXPECT_THAT(Numbers(Find("animal")), ElementsAre(1, 2, 4));
  EXPECT_THAT(Numbers(Find("tree, no animals")), ElementsAre(3));
  EXPECT_THAT(Numbers(Find("giraffe")), IsEmpty());
}

TEST_F(IndexTest, FindsAWordThatNobodyTaggedByItsRegions) {
  const auto embedding = [](const std::string& word) {
    const auto row = EverydayEmbeddings().Row(FindEverydayWord(word).value());
    return std::vector<float>(row.begin(), row.end());
  };
  std::map<PhotoId, Pixels> stored;
  std::vector<Document> documents;
  for (const auto& halves : {std::array{"cow", "lighthouse"}, {"lighthouse", "cow"}, {"cow", "cow"}}) {
    Perception perception{.region_map = Grid<RegionIndex>({2, 1}),
                          .regions = {{Extent::Of({0, 0, 0.5F, 1})}, {Extent::Of({0.5F, 0, 1, 1})}},
                          .embedding = embedding("cow")};
    perception.region_map(1, 0) = 1;
    for (const char* word : halves) perception.meaning.AppendRow(embedding(word));
    const Photo photo = PhotoNumbered(std::ssize(documents) + 1);
    documents.push_back(MakeDocument(photo, {}, &perception));
    stored[photo.id] = {perception};
  }
  Publish(documents);
  sources = {{.word = embedding}, [&](PhotoId id) { return stored.at(id); }};
  const Retrieval found = Find("lighthouse on the left");
  ASSERT_THAT(Numbers(found), ElementsAre(2));
  EXPECT_EQ(found.photos[0].matches.at(0).source, Source::kGuessed);
  EXPECT_THAT(Numbers(Find("lighthouse")), ElementsAre(1, 2));
  EXPECT_THAT(Numbers(Find("no lighthouse")), ElementsAre(3));
  EXPECT_THAT(Numbers(Find("giraffe")), IsEmpty());
}

TEST_F(IndexTest, AChangedByteIsNoticedOrDoesNotMatter) {
  Dice dice(6);
  std::vector<Document> documents;
  documents.reserve(300);
  for (int id = 0; id < 300; ++id) documents.push_back(AnyDocument(dice, id));
  Publish(documents);
  const std::vector<int> right = Numbers(Find("person left of a cow"));
  const std::string manifest = ManifestOf(index);
  const Path file = std::filesystem::directory_iterator(folder.path())->path();
  const std::string intact = ReadFile(file);
  int noticed = 0;
  for (int round = 0; round < 100; ++round) {
    std::string bytes = intact;
    bytes[dice.Below(bytes.size())] ^= 1 << dice.Below(8);
    WriteFile(file, round % 10 == 0 ? bytes.substr(0, dice.Below(bytes.size())) : bytes);
    try {
      index = OpenIndex(folder.path(), manifest, round % 10 == 0 ? index : SearchIndex{});
      ASSERT_EQ(Numbers(Find("person left of a cow")), right);
    } catch (const DamagedError&) {
      ++noticed;
    }
  }
  EXPECT_GT(noticed, 50);
}

TEST(RegionCodes, EstimateProductsWithinTheirStatedNoise) {
  const Matrix& words = EverydayEmbeddings();
  const std::vector<RegionCode> codes = CodeRegions(words);
  const Probe probe(words.Row(0));
  float squares = 0;
  for (int i = 1; i < words.rows(); ++i) {
    const float error = (probe.Product(codes[i]) - probe.Product(words.Row(i))) / probe.Noise(codes[i]);
    squares += error * error;
  }
  EXPECT_THAT(std::sqrt(squares / words.rows()), testing::FloatNear(1, 0.6F));
}

}  // namespace
}  // namespace wherein
