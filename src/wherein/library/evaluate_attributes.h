#pragma once

#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"
#include "wherein/evaluation/attributes.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

struct EvaluateAttributesOptions {
  std::vector<Path> annotations;  // As aPascal's. Their photos are those of the library that have the same file names.
  int least_positives = 20;
  Path save;  // If given, a model fitted on all of them is written here.
};

AttributeEvaluation EvaluateAttributes(Library& library, const EvaluateAttributesOptions& options,
                                       const Monitor& monitor = {});

// {attribute, positives, joint, predicted_class, true_class, within_class}
Json ToJson(const AttributeScore& score);
// {objects, photos, class_accuracy, joint_class_accuracy, pooled_within_class, mean, attributes}
Json ToJson(const AttributeEvaluation& evaluation);

}  // namespace wherein
