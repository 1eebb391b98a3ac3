#include "wherein/networks/weights.h"

#include <array>
#include <mutex>
#include <set>
#include <utility>

#include "wherein/networks/download.h"

namespace wherein {
namespace {

struct Source {
  std::string_view owner;
  std::string_view model;
  std::string_view revision;
  std::string_view file;
  std::uint64_t size;
  std::string_view sha256;
};

constexpr std::array<Source, 4> kSources{{
    {"google", "siglip2-base-patch16-224", "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2", "model.safetensors", 1500800904,
     "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"},
    {"google", "siglip2-base-patch16-224", "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2", "tokenizer.model", 4241003,
     "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2"},
    {"facebook", "dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056", "model.safetensors", 88249960,
     "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"},
    {"facebook", "detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b", "model.safetensors", 166587896,
     "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81"},
}};

std::string Url(const Source& source) {
  std::string endpoint = Environment("HF_ENDPOINT").value_or("https://huggingface.co");
  if (endpoint.ends_with('/')) endpoint.pop_back();
  return Format("{}/{}/{}/resolve/{}/{}", endpoint, source.owner, source.model, source.revision, source.file);
}

}  // namespace

Path FetchWeights(WeightsFile file, const WeightsOptions& options, const Monitor& monitor) {
  const Source& source = kSources[std::to_underlying(file)];
  const Path named = options.folder.empty() ? Path(Environment("WHEREIN_WEIGHTS").value_or("")) : options.folder;
  Path path = (named.empty() ? UserCacheFolder() / "weights" : named) / source.model / source.file;
  if (named.empty()) {
    DownloadOnce({Url(source), source.size, std::string(source.sha256)}, path, monitor);
  } else if (std::error_code error; std::filesystem::file_size(path, error) != source.size) {
    Fail("{} is {}. Save {} there", path.string(), error ? "missing" : "not of the right size", Url(source));
  }
  return path;
}

void FetchAllWeights(const WeightsOptions& options, const Monitor& monitor) {
  for (std::size_t file = 0; file < kSources.size(); ++file)
    FetchWeights(static_cast<WeightsFile>(file), options, monitor);
}

void VerifyWeights(WeightsFile file, const Path& path) {
  const Source& source = kSources[std::to_underlying(file)];
  // Four graphs are built from the largest file, which takes a second to read.
  static std::mutex mutex;
  static std::set<std::pair<Path, std::filesystem::file_time_type>> verified;
  const std::scoped_lock lock(mutex);
  const std::pair version{path, std::filesystem::last_write_time(path)};
  if (verified.contains(version)) return;
  if (Sha256OfFile(path) != source.sha256) {
    Fail("{} does not match its checksum. Delete it, or replace it with {}", path.string(), Url(source));
  }
  verified.insert(version);
}

}  // namespace wherein
