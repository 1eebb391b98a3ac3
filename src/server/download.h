#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/zip.h"
#include "wherein/library/export.h"

namespace wherein::server {

// A shortlist, made ready to send. Anything that can go wrong has, before a browser starts to save it.
struct Download {
  std::string name;
  std::size_t photos = 0;
  std::vector<LeftOutPhoto> left_out;
  std::string table;              // The content, if it is a CSV.
  std::vector<ZipEntry> entries;  // The content, if it is a zip.
  std::unique_ptr<TemporaryFolder> folder;
};

// `format` is "originals", "list", or one of export's.
Download PrepareDownload(Library& library, std::span<const PhotoId> photos, std::string_view format,
                         const Monitor& monitor);

}  // namespace wherein::server
