#pragma once

#include "wherein/library/library.h"

namespace wherein {

// Held by whatever adds or forgets files: `index`, `merge` and `prune`. Throws if another holds it.
FileLock LockForIndexing(const Library& library);

bool IsIndexing(const Library& library);

}  // namespace wherein
