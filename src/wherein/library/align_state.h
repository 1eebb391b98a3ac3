#pragma once

#include <optional>
#include <set>
#include <string>

#include "wherein/alignment/fit.h"
#include "wherein/library/aligner.h"
#include "wherein/store/store.h"

// What alignment keeps in a library. For the library's own functions.

namespace wherein {

struct Aligner::Parts {
  Parts(Library& library, AlignmentOptions options, Parameters parameters);

  Glossary glossary;
  AlignmentOptions options;
  Parameters parameters;
  Collection collection;

  Model model() const { return {glossary, parameters, collection, options}; }
};

// The shipped parameters, with the user's own calibration if there is one.
Parameters LibraryParameters(Store& store);

// Without a calibration, the shipped one serves again. Every perceived photo becomes stale.
void SaveCalibration(Store& store, const std::optional<Calibration>& calibration);

// Adds the words of the photo's keywords, caption and labels.
void CollectWords(const Photo& photo, std::set<std::string>& words);

// Makes and stores the text embeddings that these words will need, many at a time.
void PrepareWords(Library& library, const std::set<std::string>& words, const Monitor& monitor);

// Calls `visit` for each perceived photo, without holding them all.
void ForEachPerceivedPhoto(Store& store, const std::function<void(const Photo&)>& visit);

// Unset for a photo that is gone, not perceived or damaged.
std::optional<SeenPhoto> LoadSeenPhoto(Library& library, PhotoId id);

}  // namespace wherein
