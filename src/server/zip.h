#pragma once

#include <span>
#include <string>

#include "server/http.h"
#include "wherein/base/file.h"

namespace wherein::server {

struct ZipEntry {
  std::string name;  // UTF-8, with / between folders.
  Path file;
};

// Streams the files as a zip, holding only a buffer of them in memory.
void WriteZip(std::span<const ZipEntry> entries, const Sink& sink);

}  // namespace wherein::server
