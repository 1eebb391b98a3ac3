#pragma once

#include <cstddef>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/evaluation/alignment_tables.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

struct EvaluateAlignmentOptions {
  LabelSource truth;      // With an empty path, the labels that have been imported.
  bool held_out = false;  // Scores only the half of the photos that nothing shipped can have been fitted on.
  bool tables = true;     // The paper's Tables 1 and 2.
  bool jargon = false;    // With the keywords replaced by codes. Always scored on the held-out half.
};

struct AlignmentEvaluation {
  std::size_t photos = 0;  // That were scored.
  bool instances = false;  // Whether the truth tells one thing from another of its kind, so that AP means something.
  TrialScores scores;      // With the library's options.
  std::vector<NamedScores> conditions;  // The same photos in other conditions: alone, and with codes.
  PaperTables tables;
};

// Aligns the labelled photos as a library of their own, with the keywords that they have. Nothing stored changes.
AlignmentEvaluation EvaluateAlignment(Library& library, const EvaluateAlignmentOptions& options,
                                      const Monitor& monitor = {});

// Scores are percentages, and calibration errors shares.
Json ToJson(const AlignmentEvaluation& evaluation);

}  // namespace wherein
