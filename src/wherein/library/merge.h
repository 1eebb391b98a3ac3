#pragma once

#include <vector>

#include "wherein/base/monitor.h"
#include "wherein/library/json.h"
#include "wherein/library/library.h"

namespace wherein {

struct MergeOptions {
  std::vector<Path> libraries;  // Shards, or any other libraries. They are only read.
  bool align = true;            // Otherwise the new photos are searchable after a later merge or index.
};

struct MergeReport {
  std::size_t files = 0;        // Added or updated.
  std::size_t perceptions = 0;  // Added.
  std::size_t refreshed = 0;
};

// Adds the other libraries' files, perceptions, labels and word settings to this one, then aligns the whole. It is a
// union, so merging again changes nothing, and one that was interrupted can be repeated.
MergeReport Merge(Library& library, const MergeOptions& options, const Monitor& monitor = {});

Json ToJson(const MergeReport& report);

}  // namespace wherein
