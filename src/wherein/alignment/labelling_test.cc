#include "wherein/alignment/labelling.h"

#include <gtest/gtest.h>

namespace wherein {
namespace {

TEST(SeemsInvisible, WhenOnlyThePersonDetectorSpeaksForAWord) {
  const Term term{.profile = Lexicon().Profile("favourite")};
  const Habits by_chance{.photos = 20, .consistency = 0.3F, .presence = 0.8F, .peak = -0.3F, .strongest = 1};
  Lesson lesson;
  lesson.habits = by_chance;
  EXPECT_TRUE(SeemsInvisible(term, &lesson));

  lesson.habits.consistency = 0.8F;
  EXPECT_FALSE(SeemsInvisible(term, &lesson)) << "the collection locates it";
  lesson.habits = by_chance;
  lesson.habits.peak = 0;
  EXPECT_FALSE(SeemsInvisible(term, &lesson)) << "the text network sees it";
  lesson.habits = by_chance;
  lesson.habits.labelled = 1;
  EXPECT_FALSE(SeemsInvisible(term, &lesson)) << "a person has marked it";
}

}  // namespace
}  // namespace wherein
