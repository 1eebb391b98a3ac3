#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

struct CalibrateOptions {
  LabelSource truth;  // With an empty path, the labels that have been imported.
  Path plot;          // For a reliability plot, as SVG. Empty for none.
  bool dry_run = false;
};

// The expected calibration error, by pixel, on the half of the photos that the curves were not fitted on.
struct DetectorReport {
  std::string detector;  // Empty for all together.
  std::size_t fitted_detections = 0;
  std::size_t tested_detections = 0;
  double raw_error = 0;      // With scores taken as probabilities.
  double shipped_error = 0;  // With the shipped curves.
  double fitted_error = 0;
};

struct CalibrateReport {
  std::size_t fitted_photos = 0;
  std::size_t tested_photos = 0;
  std::vector<DetectorReport> detectors;  // All together, then the busiest first.
};

// Fits each detector's curves (Del Pero et al. 2011, Eq. 3 to 5) on half of the labelled photos and tests them on the
// other half. Unless it is a dry run, the library keeps them and is aligned again.
CalibrateReport Calibrate(Library& library, const CalibrateOptions& options, const Monitor& monitor = {});

// Goes back to the shipped curves.
void ResetCalibration(Library& library, const Monitor& monitor = {});

Json ToJson(const CalibrateReport& report);

}  // namespace wherein
