#pragma once

#include <vector>

#include "wherein/alignment/labelling.h"
#include "wherein/model/scene.h"

namespace wherein {

// A scene, with the reasons for it.
struct Alignment {
  Scene scene;  // Its objects have no attributes yet.
  Labelling keywords;
  Labelling guesses;
  // For each object, the mean of its regions' inputs. Empty for one that a person entered.
  std::vector<std::vector<float>> object_inputs;
};

// Labels one photo. Its objects come in this order: labels, keywords, guesses.
Alignment Align(const Photo& photo, const Perception& perception, const Model& model);

}  // namespace wherein
