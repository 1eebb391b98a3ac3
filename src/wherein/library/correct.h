#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/box.h"
#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

// Names a part of a photo, or says that a word is wrong there. The part is `object`, else `box`, else the whole photo.
struct CorrectOptions {
  PhotoId photo{};
  std::optional<std::uint32_t> object;  // A place in the photo's Scene::objects.
  // The word that the caller saw on `object`. If the scene has changed since, the correction is refused.
  std::string seen_word;
  std::optional<Box> box;  // Fractions.
  // The right word; the object's own word confirms it. With `reject`, the wrong word, which for an object may be left
  // empty.
  std::string word;
  bool reject = false;
};

struct Correction {
  std::string id;  // For UndoCorrection.
  PhotoId photo{};
  std::string path;
  std::string word;           // What is there; empty for a plain rejection.
  std::string rejected_word;  // What is not there; empty if nothing was said to be wrong.
  Box box;                    // Fractions.
  Size photo_size;
};

// Keeps the correction for good, then aligns again the photo and those that learn from it.
Correction Correct(Library& library, const CorrectOptions& options, const Monitor& monitor = {});

// Takes back a correction, and returns what it was.
Correction UndoCorrection(Library& library, const std::string& id, const Monitor& monitor = {});

// Of one photo or of all, oldest first within a photo.
std::vector<Correction> ListCorrections(Library& library, std::optional<PhotoId> photo = {});

Json ToJson(const Correction& correction);

}  // namespace wherein
