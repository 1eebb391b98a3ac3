#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "wherein/library/evaluate_attributes.h"

namespace wherein {
namespace {

void PrintEvaluation(const AttributeEvaluation& evaluation) {
  std::vector<std::vector<Cell>> rows{
      {"attribute", "positives", "AUC", "from predicted class", "from true class", "within a class"}};
  const auto add = [&](const AttributeScore& score) {
    const auto area = [](double value) { return Format("{:.3f}", value); };
    rows.push_back({score.name, std::to_string(score.positives), area(score.joint), area(score.predicted_class),
                    area(score.true_class), score.within_class.transform(area).value_or("")});
  };
  for (const AttributeScore& score : evaluation.attributes) add(score);
  add(evaluation.mean);
  PrintTable(rows);
  PrintLine(Format("\nWithin a class, over all pairs together: {:.3f}", evaluation.pooled_within_class));
  PrintLine(Format("{} in {}. The class is right for {:.1f}%, and for {:.1f}% when predicted with the attributes.",
                   Counted(evaluation.objects, "object"), Counted(evaluation.photos, "photo"),
                   100 * evaluation.class_accuracy, 100 * evaluation.joint_class_accuracy));
}

}  // namespace

void AddAttributeCommands(CLI::App& evaluate, Session& session) {
  auto options = std::make_shared<EvaluateAttributesOptions>();
  CLI::App& command = session.AddCommand(
      evaluate, "attributes", "Cross-validate attributes on aPascal, whose photos the library has",
      [&session, options] {
        const AttributeEvaluation evaluation = EvaluateAttributes(session.library(), *options, session.monitor());
        session.json() ? PrintJson(ToJson(evaluation)) : PrintEvaluation(evaluation);
      });
  command.add_option("ANNOTATIONS", options->annotations, "Files such as apascal_train.txt")->required();
  command.add_option("--least-positives", options->least_positives, "Leave out rarer attributes")
      ->capture_default_str();
  command.add_option("--save", options->save, "Also write the model that is built into the program")->group(kAdvanced);
}

}  // namespace wherein
