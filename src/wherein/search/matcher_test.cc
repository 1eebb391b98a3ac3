#include "wherein/search/matcher.h"

#include <gmock/gmock.h>

#include "wherein/search/query_text.h"
#include "wherein/search/search_testing.h"

namespace wherein {
namespace {

// Tries every way to give the present things different objects.
Grade BruteForce(Matcher& matcher, const Candidates& candidates, Placement& placement, std::size_t depth, int missing) {
  if (depth == matcher.present().size()) {
    const Grade grade = matcher.Judge(candidates, placement);
    return grade.tier == Tier::kNone ? Grade{} : grade;
  }
  const int thing = matcher.present()[depth];
  Grade best;
  for (int i = missing < matcher.most_missing() ? -1 : 0; i < std::ssize(candidates[thing]); ++i) {
    const auto holds_it = [&](int other) {
      const int chosen = placement.chosen[other];
      return i >= 0 && chosen >= 0 && candidates[other][chosen].object == candidates[thing][i].object;
    };
    if (std::ranges::any_of(matcher.present().first(depth), holds_it)) continue;
    placement.chosen[thing] = i;
    best = std::max(best, BruteForce(matcher, candidates, placement, depth + 1, missing + (i < 0 ? 1 : 0)));
  }
  return best;
}

Candidate At(std::uint32_t object, const Box& box) { return {.extent = Extent::Of(box), .object = object}; }

Tier TierOf(const Query& query, const Candidates& candidates) {
  return Matcher(query).Match(candidates, {}).value_or(Placement{}).grade.tier;
}

TEST(Matcher, FindsWhatBruteForceFinds) {
  Dice dice(3);
  std::map<Tier, int> tiers;
  for (int round = 0; round < 3000; ++round) {
    const Query query = dice.AnyQuery({"a", "b"}, {"red"});
    Candidates candidates(query.things.size());
    for (std::uint32_t object = 0; object < 6; ++object) {
      Candidate candidate = At(object, dice.AnyBox());
      candidate.confidence = dice.Fraction();
      candidate.weight = candidate.confidence * dice.Fraction();
      candidate.located = !dice.OneIn(12);
      candidate.described = !dice.OneIn(8);
      candidate.unlikely = dice.OneIn(8);
      candidate.sure = !dice.OneIn(8);
      for (auto& own : candidates) {
        if (dice.OneIn(3)) own.push_back(candidate);
      }
    }
    Matcher matcher(query);
    Placement scratch;
    const Grade best = BruteForce(matcher, candidates, scratch, 0, 0);
    ASSERT_EQ(matcher.Match(candidates, {}).value_or(Placement{}).grade, best) << ToText(query);
    ASSERT_EQ(matcher.Match(candidates, best).value_or(Placement{}).grade, best) << ToText(query);
    ++tiers[best.tier];
  }
  EXPECT_EQ(tiers.size(), 5);
}

TEST(Matcher, CountsOnlyTheObjectsThatAreAsAsked) {
  const Query query{{{.words = {"dog"}, .count = {2, 2}}, {{"sofa"}}}, {{0, Relation::kOn, 1}}};
  const Candidate sofa = At(0, {0.1F, 0.5F, 0.7F, 0.9F});
  const Candidate first = At(1, {0.1F, 0.4F, 0.3F, 0.6F});
  const Candidate second = At(2, {0.4F, 0.4F, 0.6F, 0.6F});
  const Candidate on_the_floor = At(3, {0.8F, 0.8F, 0.95F, 1});
  EXPECT_EQ(TierOf(query, {{first, second, on_the_floor}, {sofa}}), Tier::kFull);
  EXPECT_EQ(TierOf(query, {{first, on_the_floor}, {sofa}}), Tier::kPartial);
  EXPECT_EQ(TierOf(query, {{first, second, At(4, {0.3F, 0.4F, 0.4F, 0.6F})}, {sofa}}), Tier::kPartial);
}

TEST(Matcher, WhatMustBeAbsentIsNeverEvenAPartialMatch) {
  const Query query{{{{"car"}}, {.words = {"person"}, .places = {Place::kLeft}, .absent = true}}};
  const Candidate car = At(0, {0.4F, 0.4F, 0.6F, 0.6F});
  EXPECT_EQ(TierOf(query, {{car}, {At(1, {0.8F, 0, 1, 1})}}), Tier::kFull);
  EXPECT_EQ(TierOf(query, {{car}, {At(1, {0, 0, 0.2F, 1})}}), Tier::kNone);
}

TEST(Matcher, GivesAnAnswerForACrowdAndTheLargestQuery) {
  Dice dice(4);
  Query query{.things = std::vector<Thing>(kMostThings, {{"person"}})};
  for (int i = 1; i < std::ssize(query.things); ++i) query.links.push_back({i - 1, Relation::kLeftOf, i});
  std::vector<Candidate> crowd;
  crowd.reserve(500);
  for (std::uint32_t i = 0; i < 500; ++i) crowd.push_back(At(i, dice.AnyBox()));
  Matcher matcher(query);
  EXPECT_TRUE(matcher.Match(Candidates(kMostThings, crowd), {}));
  EXPECT_TRUE(matcher.gave_up());
}

}  // namespace
}  // namespace wherein
