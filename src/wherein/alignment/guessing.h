#pragma once

#include "wherein/alignment/labelling.h"

namespace wherein {

// Names the regions that neither a keyword nor a label took, from the everyday words, the words that the collection
// has taught and those of the user's own detectors. The likeliest few are weighed as keywords would be.
Labelling LabelWithGuesses(const PhotoSight& sight, Recaller& recaller, const Labelling& keywords, const Model& model);

}  // namespace wherein
