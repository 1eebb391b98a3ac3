#include "wherein/library/evaluate_attributes.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "wherein/library/photos.h"
#include "wherein/library/vocabulary.h"
#include "wherein/scene/attribute_names.h"
#include "wherein/store/photos.h"

namespace wherein {

AttributeEvaluation EvaluateAttributes(Library& library, const EvaluateAttributesOptions& options,
                                       const Monitor& monitor) {
  std::vector<ApascalObject> objects;
  for (const Path& file : options.annotations) objects.append_range(ParseApascal(ReadFile(file), file.native()));
  std::vector<std::string> categories;
  for (ApascalObject& object : objects) {
    object.word = Lexicon().Canonical(object.word);
    if (!std::ranges::contains(categories, object.word)) categories.push_back(object.word);
  }
  const Matrix embeddings = WordEmbeddings(library, categories, monitor);
  std::map<std::string, PhotoId> named;
  for (const PhotoPath& path : ListPhotoPaths(*library.Connect(), false))
    named[Path(path.path).filename()] = path.photo;

  std::vector<AttributeCase> cases;
  for (const ApascalObject& object : objects) {
    monitor.ThrowIfStopping();
    const int category = std::ranges::find(categories, object.word) - categories.begin();
    AttributeCase& item = cases.emplace_back(CaseOf(object, category));
    const auto found = named.find(object.image);
    if (found == named.end()) continue;
    const Photo photo = GetPhoto(library, found->second);
    if (const std::optional<Perception> perception = GetPerception(library, photo)) {
      item = CaseOf(object, category, *perception, photo.size, categories, embeddings);
      item.photo = std::distance(named.begin(), found);
    }
  }
  std::vector<std::string> names;
  for (const std::string_view name : LearnedAttributeNames())
    names.emplace_back(IsPart(name) ? name.substr(name.find(' ') + 1) : name);
  const Matrix named_attributes = WordEmbeddings(library, names, monitor);
  AttributeEvaluation evaluation =
      CrossValidateAttributes(categories, named_attributes, cases, options.least_positives);
  if (!options.save.empty())
    WriteFileDurably(options.save, EncodeAttributeModel(FitAttributeModel(categories, named_attributes, cases)));
  return evaluation;
}

Json ToJson(const AttributeScore& score) {
  return {{"attribute", score.name},
          {"positives", score.positives},
          {"joint", Rounded(score.joint)},
          {"predicted_class", Rounded(score.predicted_class)},
          {"true_class", Rounded(score.true_class)},
          {"within_class", score.within_class ? Json(Rounded(*score.within_class)) : Json()}};
}

Json ToJson(const AttributeEvaluation& evaluation) {
  return {{"objects", evaluation.objects},
          {"photos", evaluation.photos},
          {"class_accuracy", Rounded(evaluation.class_accuracy)},
          {"joint_class_accuracy", Rounded(evaluation.joint_class_accuracy)},
          {"pooled_within_class", Rounded(evaluation.pooled_within_class)},
          {"mean", ToJson(evaluation.mean)},
          {"attributes", ToJsonArray(evaluation.attributes)}};
}

}  // namespace wherein
