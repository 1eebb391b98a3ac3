#pragma once

#include <cstddef>

#include "wherein/store/store.h"

namespace wherein {

struct StoreCounts {
  std::size_t photos = 0;
  std::size_t perceived = 0;
  std::size_t without_files = 0;  // Known only from imported labels.
  std::size_t with_keywords = 0;
  std::size_t files = 0;
  std::size_t waiting = 0;  // Files whose pictures are still to be read.
  std::size_t missing = 0;  // Files that were not there when last looked for.
  std::size_t stale = 0;
};

StoreCounts CountContents(Store& store);

}  // namespace wherein
