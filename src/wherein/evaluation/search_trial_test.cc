#include "wherein/evaluation/search_trial.h"

#include <gtest/gtest.h>

#include <cmath>

#include "wherein/evaluation/relation_agreement.h"

namespace wherein {
namespace {

Box At(float x, float y, float side = 0.1F) { return {x, y, x + side, y + side}; }

TEST(RelevanceLevel, FollowsTheWrittenRule) {
  const TrialQuery trial{0, {{"dog", At(0.1F, 0.5F), 0b01}, {"sofa", At(0.6F, 0.55F), 0}}};
  const AnnotatedObject sofa{"sofa", At(0.5F, 0.1F), 0b11};
  EXPECT_EQ(RelevanceLevel(trial, {{"dog", At(0.2F, 0.8F), 0b11}, sofa}), 3);
  EXPECT_EQ(RelevanceLevel(trial, {{"dog", At(0.2F, 0.8F), 0b10}, sofa}), 2);
  EXPECT_EQ(RelevanceLevel(trial, {{"dog", At(0.8F, 0.8F), 0b01}, sofa}), 2);
  EXPECT_EQ(RelevanceLevel(trial, {{"dog", At(0.8F, 0.8F), 0b10}, sofa}), 1);
  EXPECT_EQ(RelevanceLevel(trial, {{"dog", At(0.2F, 0.8F), 0b01}}), 1);
  // One dog has the attribute, and another the place.
  EXPECT_EQ(RelevanceLevel(trial, {{"dog", At(0.8F, 0.8F), 0b01}, {"dog", At(0.2F, 0.8F), 0}, sofa}), 2);
}

TEST(DiscountedGains, AddsUpByRankAndStaysLevelPastTheLastHit) {
  const GainCurve gains = DiscountedGains(std::array{3, 1, 2, 3});
  EXPECT_DOUBLE_EQ(gains[1], 3);
  EXPECT_DOUBLE_EQ(gains[2], 3.5);
  EXPECT_DOUBLE_EQ(gains.back(), 3.5 + 3 / std::log2(5));
}

TEST(MakeTrialQueries, MarksTheLargestOfEachCategoryWithTwoTellingAttributes) {
  const std::vector<AnnotatedPhoto> photos{
      {{"dog", At(0, 0), 0b0001}},
      {{"dog", At(0, 0), 0b0001}, {"dog", At(0, 0, 0.5F), 0b0111}, {"cat", At(0.7F, 0.2F, 0.2F), 0}}};
  EXPECT_EQ(MakeTrialQueries(photos, 1, 10).size(), 2);
  EXPECT_TRUE(MakeTrialQueries(photos, 3, 10).empty());
  const std::vector<TrialQuery> queries = MakeTrialQueries(photos, 2, 10);
  ASSERT_EQ(queries.size(), 1);
  EXPECT_EQ(queries[0].example, 1);
  EXPECT_EQ(queries[0].marks[0].attributes, 0b0110);
  EXPECT_EQ(QueryOf(queries[0]).links, (std::vector<Link>{{0, Relation::kLeftOf, 1}}));
}

TEST(MeasureAgreement, ReadsWordingsAndLeavesOutWhatItCannotJudge) {
  const std::vector small{Extent::Of(At(0.3F, 0.3F))};
  const std::vector large{Extent::Of(At(0.2F, 0.2F, 0.7F))};
  const AgreementReport report = MeasureAgreement({{{large, "contains", small, true},
                                                    {large, "In", small, true},
                                                    {small, "at the right side of", large, false},
                                                    {small, "facing", large, true},
                                                    {{}, "on", large, true}}});
  EXPECT_EQ(report.left_out, 2);
  EXPECT_EQ(report.all.agreed, 2);
  ASSERT_EQ(report.relations.size(), 2);
  EXPECT_EQ(report.relations[1].relation, "inside");
  EXPECT_EQ(report.relations[1].judgements, 2);
  EXPECT_EQ(report.relations[1].agreed, 1);
}

}  // namespace
}  // namespace wherein
