#pragma once

#include "wherein/library/index.h"

namespace wherein {

// The files whose pictures `index` is to read, in order.
struct Queue {
  std::vector<std::string> paths;
  std::size_t urgent = 0;  // So many at the front have a keyword of IndexOptions::first.
};

// Also counts, in the report, the files that have keywords and those left waiting.
Queue MakeQueue(Library& library, const FoundFiles& found, const IndexOptions& options, IndexReport& report);

// Keeps the files of one shard. A file's shard depends only on its path below its root, so machines may mount the
// photos anywhere. `listed` is empty, or has an entry for each file.
void KeepShard(Shard shard, FoundFiles& found, std::vector<std::optional<Metadata>>& listed);

}  // namespace wherein
