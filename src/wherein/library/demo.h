#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

// The demo's own library, so that its photos stay out of the user's.
Path DemoLibraryFolder();

struct DemoSearch {
  std::string text;
  std::string best;  // The path of its first hit.
};

struct DemoReport {
  Path library;
  Path photos_folder;
  std::size_t photos = 0;
  std::vector<DemoSearch> searches;  // Each has been tried, and has a full match.
};

// Writes a few public-domain photos with keywords into the library's folder, and indexes them.
DemoReport Demo(Library& library, const Monitor& monitor = {});

// {library, photos_folder, photos, searches: [{text, best}]}
Json ToJson(const DemoReport& report);

}  // namespace wherein
