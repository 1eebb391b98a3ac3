#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "wherein/library/evaluate_segmentation.h"

namespace wherein {
namespace {

void PrintEvaluations(const std::vector<SegmenterEvaluation>& evaluations) {
  std::vector<std::vector<Cell>> table{{"segmenter", "photos", "regions", "covering", "Rand index", "variation",
                                        "ceiling", "boundary recall", "boundary precision"}};
  for (const auto& [segmenter, photos, regions, scores] : evaluations) {
    table.push_back({segmenter, std::to_string(photos), Format("{:.1f}", regions)});
    for (const double score : {scores.covering, scores.rand_index, scores.variation, scores.ceiling,
                               scores.boundary_recall, scores.boundary_precision}) {
      table.back().emplace_back(Format("{:.3f}", score));
    }
  }
  PrintTable(table);
}

}  // namespace

void AddPerceptionCommands(CLI::App& evaluate, Session& session) {
  auto options = std::make_shared<EvaluateSegmentationOptions>();
  CLI::App& command = session.AddCommand(
      evaluate, "segmentation", "Score each segmenter's regions against people's segmentations", [&session, options] {
        options->weights.folder = session.library_options().weights_folder;
        const std::vector<SegmenterEvaluation> evaluations = EvaluateSegmentation(*options, session.monitor());
        if (session.json()) {
          for (const SegmenterEvaluation& evaluation : evaluations) PrintJson(ToJson(evaluation));
        } else {
          PrintEvaluations(evaluations);
        }
      });
  command.add_option("PHOTOS", options->photos, "A folder of photos")->required()->type_name("");
  command.add_option("TRUTH", options->truth, "A folder of maps of segments: STEM.png, or STEM_1.png and so on")
      ->required()
      ->type_name("");
}

}  // namespace wherein
