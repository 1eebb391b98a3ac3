#pragma once

#include <string>
#include <vector>

#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/library/status.h"

namespace wherein {

struct PruneOptions {
  // Looks only under these, and takes an offline folder at or under one of them to be gone for good. With none, it
  // looks at the whole library and keeps what is in offline folders.
  std::vector<Path> paths;
};

// What Prune would forget.
struct PrunePlan {
  std::vector<std::string> files;  // They are no longer there.
  std::vector<PhotoId> photos;     // No file holds them any more.
  std::size_t labels = 0;          // Corrections and imported labels of those photos.
  std::vector<OfflineFolder> kept_offline;

  bool empty() const { return files.empty() && photos.empty(); }
};

// Changes nothing.
PrunePlan PlanPrune(Library& library, const PruneOptions& options = {});

// Forgets what the plan lists, except what has come back since it was made.
void Prune(Library& library, const PrunePlan& plan, const Monitor& monitor = {});

Json ToJson(const PrunePlan& plan);

}  // namespace wherein
