#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wherein/alignment/census.h"
#include "wherein/alignment/model.h"
#include "wherein/base/monitor.h"
#include "wherein/model/perception.h"

namespace wherein {

struct SeenPhoto {
  Photo photo;
  Perception perception;
};

// What fitting works from. `load` is called from many threads, and gives nothing for a photo that is gone or damaged.
struct FitSource {
  const Census& census;
  std::function<std::optional<SeenPhoto>(PhotoId)> load;
  const Glossary& glossary;
  const Parameters& parameters;
  AlignmentOptions options;
};

// Learns every word afresh, from a bounded number of photos chosen by hash, in bounded memory. The result does not
// depend on the photos' order or ids, nor on the number of threads.
Collection FitCollection(const FitSource& source, const Monitor& monitor = {});

// Learns again the words that any `changed` photo teaches or used to, and returns them.
std::vector<std::string> RefitCollection(Collection& collection, std::span<const PhotoId> changed,
                                         const FitSource& source, const Monitor& monitor = {});

}  // namespace wherein
