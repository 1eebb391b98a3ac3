#pragma once

#include "wherein/alignment/collection.h"
#include "wherein/alignment/glossary.h"
#include "wherein/alignment/options.h"
#include "wherein/alignment/parameters.h"

namespace wherein {

// All that labelling a photo draws on, besides the photo.
struct Model {
  const Glossary& glossary;
  const Parameters& parameters;
  const Collection& collection;
  AlignmentOptions options;
};

}  // namespace wherein
