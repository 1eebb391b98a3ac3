#include "wherein/library/calibrate.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "wherein/drawing/plot.h"
#include "wherein/evaluation/alignment_detectors.h"
#include "wherein/library/align_change.h"
#include "wherein/library/align_state.h"
#include "wherein/library/align_truth.h"
#include "wherein/library/vocabulary.h"

namespace wherein {
namespace {

constexpr std::size_t kMostPlots = 9;

PlotLine LineOf(std::string name, const Reliability& reliability) {
  PlotLine line{std::move(name)};
  for (const ReliabilityBin& bin : reliability.bins) line.points.emplace_back(bin.predicted, bin.observed);
  return line;
}

std::pair<DetectorReport, Plot> Test(const std::string& detector, std::span<const DetectionOutcome> outcomes,
                                     const Calibration& fitted) {
  DetectorReport report{detector};
  std::vector<DetectionOutcome> tested;
  for (const DetectionOutcome& outcome : outcomes) {
    if (!outcome.score || (!detector.empty() && outcome.detector != detector)) continue;
    ++(outcome.held_out ? report.tested_detections : report.fitted_detections);
    if (outcome.held_out) tested.push_back(outcome);
  }
  const Reliability raw = MeasureReliability(tested, nullptr);
  const Reliability shipped = MeasureReliability(tested, &ShippedParameters().calibration);
  const Reliability own = MeasureReliability(tested, &fitted);
  report.raw_error = raw.error;
  report.shipped_error = shipped.error;
  report.fitted_error = own.error;
  return {report,
          {.title = Format("{}: {} held-out detections", detector.empty() ? "all" : detector, tested.size()),
           .x_label = "predicted probability",
           .y_label = "share of pixels that show the word",
           .lines = {{"perfect", {{0, 0}, {1, 1}}, true},
                     LineOf("raw score", raw),
                     LineOf("shipped", shipped),
                     LineOf("fitted", own)},
           .x_range = {{0, 1}},
           .y_range = {{0, 1}}}};
}

}  // namespace

CalibrateReport Calibrate(Library& library, const CalibrateOptions& options, const Monitor& monitor) {
  const std::vector<JudgedPhoto> photos = LoadJudgedPhotos(library, options.truth, monitor);
  const std::vector<DetectionOutcome> outcomes = JudgeDetections(photos, LibraryLexicon(library));
  std::vector<DetectionOutcome> fitting = outcomes;
  std::erase_if(fitting, [](const DetectionOutcome& outcome) { return outcome.held_out; });
  if (std::ranges::none_of(fitting, [](const DetectionOutcome& outcome) { return outcome.score.has_value(); })) {
    Fail(
        "There is nothing to fit: no detector of the labels' words fired on the photos kept for fitting. Label more "
        "photos, or import your own detector's results");
  }
  const Calibration fitted = FitCalibration(fitting, ShippedParameters().calibration);

  std::set<std::string> detectors{""};
  for (const DetectionOutcome& outcome : outcomes) {
    if (outcome.score) detectors.insert(outcome.detector);
  }
  std::vector<std::pair<DetectorReport, Plot>> tests;
  tests.reserve(detectors.size());
  for (const std::string& detector : detectors) tests.push_back(Test(detector, outcomes, fitted));
  std::ranges::stable_sort(tests, std::greater(), [](const auto& test) { return test.first.tested_detections; });
  if (!options.plot.empty()) {
    WriteFile(options.plot,
              DrawSvg(std::vector<Plot>(std::from_range, tests | std::views::values | std::views::take(kMostPlots))));
  }
  if (!options.dry_run) {
    SaveCalibration(*library.Connect(), fitted);
    RefreshAfterChange(library, {}, monitor);
  }
  const std::size_t tested = std::ranges::count_if(photos, IsHeldOut, &JudgedPhoto::photo);
  return {photos.size() - tested, tested, {std::from_range, tests | std::views::keys}};
}

void ResetCalibration(Library& library, const Monitor& monitor) {
  SaveCalibration(*library.Connect(), std::nullopt);
  RefreshAfterChange(library, {}, monitor);
}

Json ToJson(const CalibrateReport& report) {
  Json detectors = Json::array();
  for (const DetectorReport& row : report.detectors) {
    const auto error = [&](double value) { return row.tested_detections > 0 ? Json(Rounded(value)) : Json(); };
    detectors.push_back({{"detector", row.detector.empty() ? Json() : Json(row.detector)},
                         {"fitted_detections", row.fitted_detections},
                         {"tested_detections", row.tested_detections},
                         {"raw_error", error(row.raw_error)},
                         {"shipped_error", error(row.shipped_error)},
                         {"fitted_error", error(row.fitted_error)}});
  }
  return {{"fitted_photos", report.fitted_photos},
          {"tested_photos", report.tested_photos},
          {"detectors", std::move(detectors)}};
}

}  // namespace wherein
