#include "cli/alignment_commands.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "wherein/library/calibrate.h"
#include "wherein/library/evaluate_alignment.h"

namespace wherein {
namespace {

using Table = std::vector<std::vector<Cell>>;

std::string Percent(double share) { return Format("{:.1f}", 100 * share); }

std::string Gain(double before, double after) {
  return before > 0 ? Format("{:+.1f}%", 100 * (after / before - 1)) : "-";
}

void AddTruthOptions(CLI::App& command, LabelSource& truth) {
  truth.format = ImportFormat::kPng;
  command.add_option("TRUTH", truth.path, "True masks or boxes of the library's photos; else its imported labels")
      ->type_name("");
  command
      .add_option_function<std::string>(
          "--format", [&truth](const std::string& name) { truth.format = ImportFormatNamed(name); },
          "Of TRUTH, as for `import`: png (the default), coco, voc, yolo or csv")
      ->type_name("F");
  command.add_option("--classes", truth.classes, "A word a line, if TRUTH has no list of its own")->type_name("FILE");
}

void PrintCalibration(const CalibrateReport& report) {
  PrintLine(Format("Fitted on {}. Expected calibration error, by pixel, on the other {}:",
                   Counted(report.fitted_photos, "photo"), report.tested_photos));
  Table table{{"detector", "fitted on", "tested on", "raw score", "shipped", "fitted"}};
  for (const DetectorReport& row : report.detectors) {
    const auto error = [&](double value) { return row.tested_detections > 0 ? Format("{:.3f}", value) : "-"; };
    table.push_back({row.detector.empty() ? "all" : row.detector, std::to_string(row.fitted_detections),
                     std::to_string(row.tested_detections), error(row.raw_error), error(row.shipped_error),
                     error(row.fitted_error)});
  }
  PrintTable(table);
}

void AddCalibrateCommand(CLI::App& program, Session& session) {
  auto options = std::make_shared<CalibrateOptions>();
  auto reset = std::make_shared<bool>();
  CLI::App& command = session.AddCommand(
      program, "calibrate", "Learn what the detectors' scores mean on your photos", [&session, options, reset] {
        if (*reset) {
          ResetCalibration(session.library(), session.monitor());
          return;
        }
        const CalibrateReport report = Calibrate(session.library(), *options, session.monitor());
        session.json() ? PrintJson(ToJson(report)) : PrintCalibration(report);
      });
  AddTruthOptions(command, options->truth);
  command.add_option("--plot", options->plot, "Draw the reliability plot, as SVG")->type_name("FILE");
  command.add_flag("--dry-run", options->dry_run, "Report, and keep nothing");
  command.add_flag("--reset", *reset, "Go back to the shipped curves")->excludes("TRUTH", "--plot", "--dry-run");
}

void PrintScores(const char* heading, std::span<const NamedScores> rows) {
  Table table{{heading, "class accuracy", "pixel accuracy", "mIoU", "unjudged labelled"}};
  for (const auto& [name, scores] : rows) {
    table.push_back({name, Percent(scores.class_accuracy), Percent(scores.pixel_accuracy), Percent(scores.mean_iou),
                     Percent(scores.unjudged_labelled)});
  }
  PrintTable(table);
}

void PrintEvaluation(const AlignmentEvaluation& evaluation) {
  std::vector<NamedScores> rows{{"as the library is aligned", evaluation.scores.masks}};
  rows.append_range(evaluation.conditions);
  PrintScores(Counted(evaluation.photos, "photo").c_str(), rows);
  PrintLine("");
  const ObjectScores& objects = evaluation.scores.objects;
  for (std::size_t size = 0; size < kSizeNames.size(); ++size) {
    if (objects.true_objects[size] == 0) continue;
    PrintLine(Format("Recall of {} {} objects: {}", objects.true_objects[size], kSizeNames[size],
                     Percent(objects.recall[size])));
  }
  if (evaluation.instances) {
    PrintLine(Format("Mask AP: {}; at an overlap of 0.5: {}", Percent(objects.average_precision),
                     Percent(objects.average_precision_50)));
  }
  const auto print_error = [](const char* kind, std::size_t count, double error) {
    if (count > 0) PrintLine(Format("Expected calibration error of {} {} objects: {:.3f}", count, kind, error));
  };
  print_error("keyword", objects.keyword_objects, objects.keyword_calibration_error);
  print_error("guessed", objects.guessed_objects, objects.guessed_calibration_error);
  if (evaluation.tables.methods.empty()) return;

  PrintLine("");
  PrintScores("Table 1: every region gets a keyword", evaluation.tables.methods);
  if (evaluation.tables.detectors.empty()) return;
  PrintLine("");
  Table table{{"Table 2: gain from detectors by max", "photos", "class accuracy", "pixel accuracy", "mIoU"}};
  for (const auto& [detector, photos, baseline, fused] : evaluation.tables.detectors) {
    table.push_back({detector, std::to_string(photos), Gain(baseline.class_accuracy, fused.class_accuracy),
                     Gain(baseline.pixel_accuracy, fused.pixel_accuracy), Gain(baseline.mean_iou, fused.mean_iou)});
  }
  PrintTable(table);
}

void AddEvaluateCommand(CLI::App& evaluate, Session& session) {
  auto options = std::make_shared<EvaluateAlignmentOptions>();
  CLI::App& command = session.AddCommand(
      evaluate, "alignment", "Score where keywords are put, against true labels", [&session, options] {
        const AlignmentEvaluation evaluation = EvaluateAlignment(session.library(), *options, session.monitor());
        session.json() ? PrintJson(ToJson(evaluation)) : PrintEvaluation(evaluation);
      });
  AddTruthOptions(command, options->truth);
  command.add_flag("--held-out", options->held_out, "Score only the half of the photos that nothing is fitted on");
  command.add_flag("--jargon", options->jargon, "Also with codes for words, given 0, 5 and 20 examples of each");
  command.add_flag_callback("--no-tables", [options] { options->tables = false; }, "Leave out the paper's tables");
}

}  // namespace

void AddAlignmentOptions(CLI::App& command, std::optional<AlignmentOptions>& options) {
  const auto given = [&options] -> AlignmentOptions& { return options ? *options : options.emplace(); };
  const auto add_choice = [&]<typename Value>(const char* name, Value AlignmentOptions::* member,
                                              const std::map<std::string, Value>& values, const char* help) {
    command
        .add_option_function<std::string>(
            name, [=](const std::string& text) { given().*member = values.at(text); }, help)
        ->check(CLI::IsMember(values))
        ->group(kAdvanced);
  };
  add_choice("--fusion", &AlignmentOptions::fusion,
             {{"learned", Fusion::kLearned},
              {"product", Fusion::kProduct},
              {"average", Fusion::kAverage},
              {"none", Fusion::kNone}},
             "How detectors join the other evidence; `learned` alone restores the defaults");
  add_choice("--pooling", &AlignmentOptions::pooling, {{"mean", Pooling::kMean}, {"max", Pooling::kMax}},
             "How the detections over a region become one probability");
  const auto add_switch = [&](const char* name, bool AlignmentOptions::* member, const char* help) {
    command.add_flag_callback(name, [=] { given().*member = false; }, help)->group(kAdvanced);
  };
  add_switch("--no-collection", &AlignmentOptions::collection, "Align each photo alone");
  add_switch("--no-exclusion", &AlignmentOptions::exclusion, "Let a visible keyword go without a region");
  add_switch("--no-context", &AlignmentOptions::context, "Ignore where a word usually lies");
  add_switch("--no-adjectives", &AlignmentOptions::adjectives, "Take \"red car\" for \"car\"");
  add_switch("--only-keywords", &AlignmentOptions::something_else, "Give every region a keyword, as the paper does");
  add_switch("--no-guesses", &AlignmentOptions::guesses, "Name nothing that no keyword names");
}

void AddAlignmentCommands(CLI::App& program, CLI::App& evaluate, Session& session) {
  AddWordsCommand(program, session);
  AddCorrectCommand(program, session);
  AddCalibrateCommand(program, session);
  AddEvaluateCommand(evaluate, session);
}

}  // namespace wherein
