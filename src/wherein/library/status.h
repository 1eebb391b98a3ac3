#pragma once

#include <cstdint>
#include <vector>

#include "wherein/library/json.h"
#include "wherein/library/library.h"
#include "wherein/photo/find.h"

namespace wherein {

struct OfflineFolder {
  Path path;
  std::size_t files = 0;
};

struct Status {
  Path library;
  int format = 0;
  bool indexing = false;  // Some process is at it now. Its progress is `perceived` of `perceived + waiting`.

  std::size_t photos = 0;
  std::size_t with_keywords = 0;
  std::size_t perceived = 0;
  std::size_t waiting = 0;        // Searchable by keyword, and not yet perceived.
  std::size_t unaligned = 0;      // Changed since they were last made searchable.
  std::size_t without_files = 0;  // Known only from imported labels.
  std::size_t files = 0;
  std::size_t missing = 0;  // Files that `index` did not find again.

  std::uintmax_t bytes = 0;  // Without the thumbnails.
  std::uintmax_t thumbnail_bytes = 0;

  std::vector<Path> folders;
  std::vector<OfflineFolder> offline;
  std::vector<Problem> skipped;
};

Status GetStatus(Library& library);

// Its path and reason, naming the path once.
std::string Describe(const Problem& problem);

Json ToJson(const Status& status);
Json ToJson(const OfflineFolder& folder);
Json ToJson(const Problem& problem);

}  // namespace wherein
