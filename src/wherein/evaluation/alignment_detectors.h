#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "wherein/alignment/calibration.h"
#include "wherein/evaluation/alignment_truth.h"

namespace wherein {

// The pixels that one detection covers and that show its word (Del Pero et al. 2011, Eq. 3).
struct DetectionOutcome {
  std::string detector;
  bool shaped = false;
  int scale = 0;
  std::optional<float> score;  // Unset for the pixels that the detector left, in a photo that has its word.
  double pixels = 0;
  double hits = 0;
  bool held_out = false;
};

// Of the built-in detectors and the user's own, where the set has a class for them.
std::vector<DetectionOutcome> JudgeDetections(std::span<const JudgedPhoto> photos, const Lexicon& lexicon);

Calibration FitCalibration(std::span<const DetectionOutcome> outcomes, const Calibration& before);

struct ReliabilityBin {
  double predicted = 0;
  double observed = 0;
  double weight = 0;  // The bin's share of all detected pixels.
};

struct Reliability {
  std::vector<ReliabilityBin> bins;
  double error = 0;  // The expected calibration error.
};

// Of what the detectors' scores are taken to mean. Without a calibration they are taken as they are.
Reliability MeasureReliability(std::span<const DetectionOutcome> outcomes, const Calibration* calibration);

}  // namespace wherein
