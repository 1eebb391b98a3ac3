#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/evaluation/apascal.h"
#include "wherein/scene/attribute_model.h"

namespace wherein {

// An annotated object, with what was seen of it if its photo is at hand.
struct AttributeCase {
  AttributeExample example;
  std::vector<float> category_chances;  // From the text network and the detectors, which never saw the annotations.
  int photo = 0;                        // Objects of one photo stay in one fold.
};

// For an object whose photo is missing. It is taken to have one of the usual sizes of Pascal VOC.
AttributeCase CaseOf(const ApascalObject& object, int category);

// `embeddings` has a row for each of `categories`.
AttributeCase CaseOf(const ApascalObject& object, int category, const Perception& perception, Size photo_size,
                     std::span<const std::string> categories, const Matrix& embeddings);

// Areas under the ROC curve.
struct AttributeScore {
  std::string name;
  int positives = 0;
  double joint = 0;
  double predicted_class = 0;  // Of guessing from the predicted class alone.
  double true_class = 0;       // Of guessing from the true class alone.
  // Of the joint prediction, among pairs of objects that are truly of one class. The class alone scores a half.
  std::optional<double> within_class;
};

struct AttributeEvaluation {
  int objects = 0;
  int photos = 0;
  std::vector<AttributeScore> attributes;  // Those with enough positives.
  AttributeScore mean;
  // Over the pairs of all attributes together, so that one with a few dozen pairs counts for little.
  double pooled_within_class = 0;
  double class_accuracy = 0;
  double joint_class_accuracy = 0;
};

// Cross-validates by photo. What is expected of each class is learned from the cases that have no photo.
AttributeEvaluation CrossValidateAttributes(std::span<const std::string> categories, const Matrix& attribute_embeddings,
                                            std::span<const AttributeCase> cases, int least_positives);

// On every case.
AttributeModel FitAttributeModel(std::span<const std::string> categories, const Matrix& attribute_embeddings,
                                 std::span<const AttributeCase> cases);

}  // namespace wherein
