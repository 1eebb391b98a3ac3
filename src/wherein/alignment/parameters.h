#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wherein/alignment/calibration.h"
#include "wherein/alignment/scorer.h"

namespace wherein {

// The steps of weighing the evidence, in order.
struct Scorers {
  Scorer first;       // Is this region this word, by its own evidence?
  Scorer presence;    // Can the word be seen in this photo at all?
  Scorer second;      // Is this region this word, given what the other regions seem to be?
  Scorer confidence;  // Is this finished object right?
};

// What was learned from labelled photos and holds for any collection. tools/fit_alignment makes it.
struct Parameters {
  std::vector<float> mean_meaning;  // What all regions have in common.
  Calibration calibration;
  // The text network is poor at plain backdrops: a patch of sky takes on the meaning of whatever stands under it. So
  // the commonest have a row of weights on a region's appearance, whose product is about the share that shows them.
  std::vector<std::string> backdrops;  // Canonical.
  Matrix backdrop_looks;
  Scorers keywords;
  Scorers guesses;
};

const Parameters& ShippedParameters();

std::string EncodeParameters(const Parameters& parameters);
Parameters DecodeParameters(std::string_view bytes);

void Write(ByteWriter& writer, const Matrix& matrix);
Matrix ReadMatrix(ByteReader& reader);

}  // namespace wherein
