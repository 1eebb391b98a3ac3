#pragma once

#include "wherein/base/file.h"
#include "wherein/evaluation/relation_agreement.h"
#include "wherein/library/json.h"

namespace wherein {

struct EvaluateRelationsOptions {
  Path judgements;        // A table: file,subject,relation,object,true.
  Path boxes;             // As `import --format csv` takes them.
  bool held_out = false;  // Only the half of the photos that the rules were not tuned on.
};

AgreementReport EvaluateRelations(const EvaluateRelationsOptions& options);

// {relation, judgements, said_true, agreed}
Json ToJson(const RelationAgreement& agreement);

}  // namespace wherein
