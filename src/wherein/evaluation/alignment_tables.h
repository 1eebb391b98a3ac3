#pragma once

#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/evaluation/alignment_trial.h"

namespace wherein {

struct NamedScores {
  std::string name;
  MaskScores scores;
};

// On the photos where one detector was woken.
struct DetectorGain {
  std::string detector;
  std::size_t photos = 0;
  MaskScores baseline;
  MaskScores fused;  // By Eq. 9 and 11.
};

// Tables 1 and 2 of Del Pero et al. 2011, made their way: each region gets one of its photo's keywords, and only those
// words' detectors are heard. Background is therefore not judged.
struct PaperTables {
  std::vector<NamedScores> methods;
  std::vector<DetectorGain> detectors;
};

PaperTables MakePaperTables(std::span<const JudgedPhoto> photos, const Glossary& glossary, const Parameters& parameters,
                            const PhotoFilter& scored, const Monitor& monitor);

}  // namespace wherein
