#pragma once

#include <cstdint>

#include "wherein/base/file.h"
#include "wherein/base/monitor.h"

namespace wherein {

struct WeightsOptions {
  // A folder that already holds the weights, laid out as the cache is. Nothing is downloaded or written there.
  // Empty means $WHEREIN_WEIGHTS, and failing that the user's cache folder, which is filled on first use.
  Path folder;
};

enum class WeightsFile : std::uint8_t { kSiglip, kTokenizer, kDinov2, kDetr };

// Where the file is, after downloading it if need be.
Path FetchWeights(WeightsFile file, const WeightsOptions& options, const Monitor& monitor = {});

// Every file, so that the folder then serves offline for any command.
void FetchAllWeights(const WeightsOptions& options, const Monitor& monitor = {});

// Throws unless `path` has the pinned checksum. It reads the whole file, so it is for before a network is compiled.
void VerifyWeights(WeightsFile file, const Path& path);

}  // namespace wherein
