#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wherein/exchange/writer.h"
#include "wherein/library/export.h"
#include "wherein/library/export_classes.h"

namespace wherein {

// Whether an object may be exported at all: guesses are for photos that nobody has labelled, unless asked for.
bool IsEligible(const Object& object, const Scene& scene, const ExportOptions& options);

// Which of a scene's objects an export takes, by their places.
struct ObjectChoice {
  std::vector<std::size_t> taken;
  std::vector<std::size_t> doubtful;  // Of the classes, but too uncertain or only guessed.
  std::string unlocated;              // A keyword of the classes that no object stands for, if there is one.
  std::string too_uncertain;          // The word of an eligible object that is doubtful, if there is one.
};

ObjectChoice ChooseObjects(const Scene& scene, const ExportClasses& classes, const ExportOptions& options);

// Fills in `exported.objects` and, if `ignore_below` is set, `exported.ignored`. Masks are made at `exported.mask_size`
// unless that is empty.
void DescribeChoice(const Photo& photo, const Scene& scene, const Grid<RegionIndex>& region_map,
                    const ObjectChoice& choice, const ExportClasses& classes, std::optional<float> ignore_below,
                    ExportedPhoto& exported);

}  // namespace wherein
