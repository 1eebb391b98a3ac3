#include "wherein/evaluation/relation_agreement.h"

#include <algorithm>
#include <array>

#include "wherein/lexicon/spelling.h"
#include "wherein/search/grammar.h"

namespace wherein {
namespace {

bool AnyHolds(std::span<const Extent> subjects, Relation relation, std::span<const Extent> objects) {
  return std::ranges::any_of(subjects, [&](const Extent& subject) {
    return std::ranges::any_of(
        objects, [&](const Extent& object) { return subject != object && Margin(relation, subject, object) > 0; });
  });
}

}  // namespace

AgreementReport MeasureAgreement(std::span<const LayoutJudgement> judgements) {
  AgreementReport report;
  for (int i = 0; i < kRelationCount; ++i) report.relations.push_back({std::string(Name(static_cast<Relation>(i)))});
  for (const LayoutJudgement& judgement : judgements) {
    const Sense* sense = FindSense(Fold(judgement.wording));
    const bool inverse = sense != nullptr && sense->kind == Sense::Kind::kInverseRelation;
    const bool known = inverse || (sense != nullptr && sense->kind == Sense::Kind::kRelation);
    if (!known || sense->value == static_cast<int>(Relation::kBetween) || judgement.subjects.empty() ||
        judgement.objects.empty()) {
      ++report.left_out;
      continue;
    }
    const auto relation = static_cast<Relation>(sense->value);
    const bool holds = inverse ? AnyHolds(judgement.objects, relation, judgement.subjects)
                               : AnyHolds(judgement.subjects, relation, judgement.objects);
    for (RelationAgreement* tally : {&report.relations[sense->value], &report.all}) {
      ++tally->judgements;
      tally->said_true += judgement.is_true ? 1 : 0;
      tally->agreed += holds == judgement.is_true ? 1 : 0;
    }
  }
  std::erase_if(report.relations, [](const RelationAgreement& tally) { return tally.judgements == 0; });
  return report;
}

}  // namespace wherein
