#include "wherein/lexicon/lexicon.h"

#include <gmock/gmock.h>

#include <random>

#include "wherein/lexicon/dictionary.h"
#include "wherein/lexicon/everyday.h"
#include "wherein/lexicon/spelling.h"
#include "wherein/model/detectors.h"

namespace wherein {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using Relation = DetectorMatch::Relation;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::vector<std::string> Detectors(std::string_view word, const Lexicon& lexicon = {}) {
  std::vector<std::string> names;
  for (const DetectorMatch& match : lexicon.Profile(word).detectors)
    names.emplace_back(DetectorNames()[match.detector]);
  return names;
}

TEST(Fold, GivesOneSpellingInAnyScript) {
  for (const auto& [typed, folded] : Pairs{{"  Hot_Dog\t", "hot dog"},
                                           {"close–up", "close up"},
                                           {"DÄNEMARK", "dänemark"},
                                           {"Da\u0308nemark", "dänemark"},
                                           {"Straße", "strasse"},
                                           {"ＣＡＲ", "car"},
                                           {"СОБАКА", "собака"},
                                           {"red\u00a0car", "red car"},
                                           {"=1+1", "=1+1"}}) {
    EXPECT_EQ(Fold(typed), folded);
  }
  EXPECT_NE(Fold("Bär"), Fold("bar"));
  EXPECT_NE(Fold("-"), Fold("--"));
}

TEST(Canonical, JoinsPluralsAndSynonyms) {
  for (const auto& [word, canonical] : Pairs{{"Automobiles", "car"},
                                             {"people", "person"},
                                             {"women", "woman"},
                                             {"children", "child"},
                                             {"buses", "bus"},
                                             {"leaves", "leaf"},
                                             {"wolves", "wolf"},
                                             {"cacti", "cactus"},
                                             {"cows", "cow"},
                                             {"glasses", "glasses"},
                                             {"grass", "grass"},
                                             {"Paris", "paris"},
                                             {"couch", "sofa"},
                                             {"aeroplane", "airplane"},
                                             {"motorbike", "motorcycle"},
                                             {"tvmonitor", "television"},
                                             {"diningtable", "dining table"},
                                             {"pottedplant", "potted plant"},
                                             {"Red automobiles", "red car"},
                                             {"hot dogs", "hot dog"},
                                             {"John", "john"},
                                             {"Dänemark", "dänemark"},
                                             {"1987", "1987"},
                                             {"firemen", Lexicon().Canonical("fireman")},
                                             {"skis", "ski"},
                                             {"horses", "horse"},
                                             {"cafés", Lexicon().Canonical("cafe")}}) {
    EXPECT_EQ(Lexicon().Canonical(word), canonical);
  }
}

TEST(Canonical, IsItsOwnCanonicalFormForEveryWordAndForRandomPhrases) {
  const Lexicon lexicon;
  const auto words = dictionary::Words();
  for (const dictionary::Word& word : words) {
    const std::string once = lexicon.Canonical(word.text());
    ASSERT_EQ(lexicon.Canonical(once), once) << word.text();
  }
  std::mt19937 random(1);
  const std::vector<std::string> pieces{" ", " ", "s", " of ", " and ", "red ", "-", "é", "\xff", "2011", "'s ", "."};
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text;
    for (int part = random() % 6; part >= 0; --part) {
      text += random() % 2 == 0 ? pieces[random() % pieces.size()] : words[random() % words.size()].text();
    }
    const WordProfile profile = lexicon.Profile(text);
    ASSERT_EQ(lexicon.Canonical(profile.canonical), profile.canonical) << text;
    ASSERT_NEAR(profile.kind.Visible() + profile.kind.invisible, 1, 0.01) << text;
    ASSERT_TRUE(lexicon.IsA(text, text)) << text;
    for (const std::string& noun : CaptionNouns(text)) ASSERT_FALSE(noun.empty()) << text;
  }
}

TEST(IsA, FollowsAncestorsAndInstances) {
  const Lexicon lexicon;
  for (const auto& [word, broader] : Pairs{{"cow", "animal"},
                                           {"Poodles", "dog"},
                                           {"man", "people"},
                                           {"child", "people"},
                                           {"person", "people"},
                                           {"Paris", "city"},
                                           {"bus", "vehicles"},
                                           {"red car", "car"},
                                           {"lake", "water"},
                                           {"oak", "tree"},
                                           {"apple", "fruit"},
                                           {"pizza", "food"},
                                           {"kitten", "cat"},
                                           {"crane", "bird"},
                                           {"church", "building"},
                                           {"brick wall", "wall"},
                                           {"duck", "bird"},
                                           {"geese", "animal"},
                                           {"sailboat", "boat"},
                                           {"dining table", "table"},
                                           {"tennis racket", "racket"},
                                           {"hot air balloon", "balloon"},
                                           {"herd of cows", "cow"},
                                           {"white horse", "horse"}}) {
    EXPECT_TRUE(lexicon.IsA(word, broader)) << word << " " << broader;
    if (lexicon.Canonical(word) != lexicon.Canonical(broader)) {
      EXPECT_THAT(lexicon.Ancestors(word), Contains(lexicon.Canonical(broader))) << word;
    }
  }
  for (const auto& [word, broader] : Pairs{{"person", "animal"},
                                           {"dog", "person"},
                                           {"hot dog", "dog"},
                                           {"animal", "cow"},
                                           {"teddy bear", "bear"},
                                           {"car", "red car"},
                                           {"giraffe", "cow"}}) {
    EXPECT_FALSE(lexicon.IsA(word, broader)) << word << " " << broader;
  }
  EXPECT_THAT(lexicon.KindsOf("animal", std::vector<std::string>{"sky", "cow", "man", "bird"}), ElementsAre(1, 3));
  EXPECT_THAT(lexicon.Ancestors("cow"), Not(Contains("entity")));
}

TEST(Detectors, WakeBySense) {
  for (const auto& [word, detector] : Pairs{{"automobile", "car"},
                                            {"station wagon", "car"},
                                            {"Poodles", "dog"},
                                            {"aeroplane", "airplane"},
                                            {"tv monitor", "tv"},
                                            {"sofa", "couch"},
                                            {"hot dog", "hot dog"},
                                            {"red car", "car"},
                                            {"swimmers", "person"},
                                            {"ship", "boat"},
                                            {"dog", "dog"},
                                            {"bike", "bicycle"}}) {
    EXPECT_THAT(Detectors(word), ElementsAre(detector)) << word;
  }
  for (const char* word : {"sky", "pig", "Paris", "freedom", "lion", "thing"})
    EXPECT_THAT(Detectors(word), IsEmpty()) << word;
  EXPECT_EQ(Lexicon().Profile("automobile").detectors[0].relation, Relation::kSame);
  EXPECT_EQ(Lexicon().Profile("poodle").detectors[0].relation, Relation::kNarrower);
  EXPECT_EQ(Lexicon().Profile("animal").detectors[0].relation, Relation::kBroader);
  EXPECT_THAT(Detectors("animal"), testing::IsSupersetOf({"cow", "bird", "giraffe"}));
}

TEST(Detectors, EachWakesToItsOwnNameAndHasAnEverydayWord) {
  for (std::size_t detector = 0; detector < DetectorNames().size(); ++detector) {
    const std::string name(DetectorNames()[detector]);
    ASSERT_THAT(Detectors(name), Not(IsEmpty())) << name;
    EXPECT_EQ(Detectors(name)[0], name);
    EXPECT_THAT(EverydayWords(), Contains(testing::Field(&EverydayWord::detector, detector))) << name;
  }
}

TEST(Detectors, LeaveAmbiguousWordsToThePhoto) {
  for (const auto& [word, detector] : Pairs{{"crane", "bird"}, {"mouse", "mouse"}}) {
    ASSERT_THAT(Detectors(word), ElementsAre(detector));
    EXPECT_NEAR(Lexicon().Profile(word).detectors[0].share, 0.5, 0.1);
    EXPECT_EQ(SensePhrases(word).size(), 2);
  }
  EXPECT_THAT(SensePhrases("crane"), ElementsAre("crane bird", "crane lifting device"));
  EXPECT_THAT(SensePhrases("cow"), IsEmpty());
}

TEST(Kind, ComesFromWhatAWordMeans) {
  const auto expect = [](WordKind kind, std::initializer_list<const char*> words) {
    for (const char* word : words) EXPECT_EQ(Lexicon().Profile(word).kind.Likeliest(), kind) << word;
  };
  expect(WordKind::kThing, {"cow", "gondola", "Poodles", "red car", "sign", "Eiffel Tower", "tulips", "fishing boat"});
  expect(WordKind::kStuff, {"sky", "grass", "water", "lawn", "tundra", "brick wall", "asphalt", "clouds"});
  expect(WordKind::kInvisible,
         {"Lisbon", "Norway", "1987", "2011-05-03", "summer 2019", "50mm", "melancholy", "birthday", "to do",
          "unedited", "happy", "Christmas", "June", "wedding", "New York", "published"});
}

TEST(Settings, OverruleTheDictionary) {
  const std::vector<WordSetting> settings{{.word = "Bello", .same_as = "Hounds"},
                                          {.word = "hound", .same_as = "dog"},
                                          {.word = "a", .same_as = "b"},
                                          {.word = "b", .same_as = "a"},
                                          {.word = "Cars", .kind = WordKind::kInvisible},
                                          {.word = "XK-7", .description = "A yellow valve"}};
  const Lexicon lexicon(settings, {{"katze", "cat"}});
  EXPECT_EQ(lexicon.Canonical("bello"), "dog");
  EXPECT_THAT(Detectors("Bello", lexicon), ElementsAre("dog"));
  EXPECT_EQ(lexicon.Canonical("a"), lexicon.Canonical("b"));
  EXPECT_TRUE(lexicon.Profile("automobile").kind_is_set);
  EXPECT_THAT(Detectors("automobile", lexicon), IsEmpty());
  EXPECT_EQ(lexicon.TextToEmbed("xk 7"), "a yellow valve");
  EXPECT_GT(lexicon.Profile("xk 7").kind.Visible(), 0.5);
  EXPECT_TRUE(lexicon.IsA("Katze", "animal"));
  EXPECT_THAT(Detectors("Katze", lexicon), ElementsAre("cat"));
}

TEST(SplitAdjectives, KeepsCompoundsWhole) {
  EXPECT_THAT(SplitAdjectives("Big red cars").adjectives, ElementsAre("big", "red"));
  EXPECT_THAT(SplitAdjectives("black and white cat").adjectives, ElementsAre("black", "white"));
  for (const auto& [text, noun] : Pairs{{"Big red cars", "cars"},
                                        {"hot dog", "hot dog"},
                                        {"big hot dog", "hot dog"},
                                        {"polar bear", "polar bear"},
                                        {"white horse", "horse"},
                                        {"parked bus", "bus"},
                                        {"black and white", "black and white"},
                                        {"orange", "orange"},
                                        {"Red Sea", "red sea"},
                                        {"dining table", "dining table"}}) {
    EXPECT_EQ(SplitAdjectives(text).noun, noun);
  }
}

TEST(CaptionNouns, AreTheVisibleOnes) {
  EXPECT_THAT(CaptionNouns("A man rides two brown horses on the beach"), ElementsAre("man", "brown horses", "beach"));
  EXPECT_THAT(CaptionNouns("A photo of a black and white cat sleeping on top of the kitchen sink, in Paris."),
              ElementsAre("black white cat", "kitchen sink"));
  EXPECT_THAT(CaptionNouns("The girl's dog watches a group of people eating hot dogs"),
              ElementsAre("girl", "dog", "people", "hot dogs"));
  EXPECT_THAT(CaptionNouns("A boy can see a train"), ElementsAre("boy", "train"));
  EXPECT_THAT(CaptionNouns(""), IsEmpty());
}

TEST(SuggestWords, PrefersTheLibrarysOwn) {
  const std::vector<std::string> known{"gondola", "dänemark", "house"};
  EXPECT_THAT(SuggestWords("gondloa", known), ElementsAre("gondola"));
  EXPECT_THAT(SuggestWords("Danemark", known), ElementsAre("dänemark"));
  EXPECT_THAT(SuggestWords("hosue", known), ElementsAre("house"));
  EXPECT_THAT(SuggestWords("girafes", known), ElementsAre("giraffe"));
  EXPECT_THAT(SuggestWords("qqqqq", known), IsEmpty());
}

}  // namespace
}  // namespace wherein
