#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/exchange/labelled_set.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

struct ImportOptions {
  LabelSource source;
  // The boxes are evidence from the user's own detector, to be weighed with the rest, and not objects. Score maps
  // always are.
  bool as_detector = false;
};

struct ImportReport {
  std::size_t photos = 0;
  std::size_t with_files = 0;  // The rest are known by name alone, until their files are indexed.
  std::size_t labels = 0;
  std::size_t replaced = 0;  // Labels from an earlier import of the same source.
  std::vector<std::string> notes;
};

// All of the labels or none. Importing a source again replaces what it brought before.
ImportReport Import(Library& library, const ImportOptions& options, const Monitor& monitor = {});

// The same for labels in memory. `origin` stands for the source: any name, used again to replace them.
ImportReport ImportLabels(Library& library, const LabelledSet& set, const std::string& origin, bool as_detector = false,
                          const Monitor& monitor = {});

// {photos, with_files, labels, replaced, notes}
Json ToJson(const ImportReport& report);

}  // namespace wherein
