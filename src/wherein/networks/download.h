#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"

namespace wherein {

struct RemoteFile {
  std::string url;
  std::uint64_t size = 0;
  std::string sha256;
};

// Makes `path`, unless it is there, only once all of it has arrived and matches its checksum. What has arrived is
// kept beside it, and the next call goes on from there. Several processes may ask for one file at once.
void DownloadOnce(const RemoteFile& download, const Path& path, const Monitor& monitor = {});

std::string Sha256(std::string_view bytes);
std::string Sha256OfFile(const Path& path);

}  // namespace wherein
