#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wherein/scene/relations.h"

namespace wherein {

// What people said of a statement about a photo, such as "the cat is on the chair".
struct LayoutJudgement {
  std::vector<Extent> subjects;  // Every cat of the photo.
  std::string wording;           // "on"
  std::vector<Extent> objects;
  bool is_true = false;
};

struct RelationAgreement {
  std::string relation;
  int judgements = 0;
  int said_true = 0;
  int agreed = 0;
};

struct AgreementReport {
  std::vector<RelationAgreement> relations;  // Those with any judgement.
  RelationAgreement all{"all"};
  int left_out = 0;  // The query language has no such relation, or a word has no box.
};

// A statement holds, as it does for search, if it does of any subject and any other object.
AgreementReport MeasureAgreement(std::span<const LayoutJudgement> judgements);

}  // namespace wherein
