#include "wherein/exchange/names.h"

#include <algorithm>
#include <ranges>

#include "wherein/base/parallel.h"
#include "wherein/photo/find.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

// The parts of a path from the last to the first, folded, so that paths which end alike sort together.
std::string KeyOf(std::string_view path) {
  std::string key;
  for (std::string_view rest = PhotoStem(path); !rest.empty();) {
    const std::size_t start = rest.rfind('/') + 1;
    const std::string_view part = rest.substr(start);
    if (part == "..") break;
    if (!part.empty() && part != ".") key += FoldedText(part) + '/';
    rest = rest.substr(0, start == 0 ? 0 : start - 1);
  }
  return key;
}

std::string ExtensionOf(std::string_view name) { return LowerAscii(name.substr(PhotoStem(name).size())); }

struct Candidates {
  std::vector<std::size_t> paths;
  std::size_t depth = 0;  // How many parts of the name fit, when not all do.
};

class Matcher {
 public:
  Matcher(const Path& folder, std::span<const std::string> paths)
      : folder_(folder), common_key_(KeyOf(CommonFolder(paths))), paths_(paths), keys_(paths.size()) {
    ParallelFor(paths.size(), [&](std::size_t i) { keys_[i] = {KeyOf(paths[i]), i}; });
    std::ranges::sort(keys_);
  }

  Candidates Find(std::string name) const {
    if (name.starts_with("file://")) name.erase(0, 7);
    if (auto literal = Fitting(KeyOf(name), name, false); name.contains('\\') && !literal.empty()) return {literal};
    std::ranges::replace(name, '\\', '/');
    const std::string key = KeyOf(name);
    const std::string stem = key.substr(0, key.find('/') + 1);
    if (key.empty() || !HasStart(stem)) return {};
    const std::string beside = (folder_ / name).lexically_normal();
    for (const std::string& whole : {KeyOf(beside), key + common_key_}) {
      if (auto paths = Fitting(whole, name, true); !paths.empty()) return {paths};
    }
    // A file that is there is the one meant, whether or not it is among the paths.
    std::error_code ignored;
    const bool is_absolute = name.starts_with('/') || (name.size() > 2 && name[1] == ':');
    if (name.contains('/') && std::filesystem::exists(beside, ignored)) {
      if (auto paths = Fitting(KeyOf(CanonicalPath(beside).native()), name, true); !paths.empty() || is_absolute)
        return {paths};
    }
    if (!is_absolute) return {Fitting(key, name, false)};
    for (std::string_view end = key; !end.empty(); end = end.substr(0, end.rfind('/', end.size() - 2) + 1)) {
      if (auto paths = Fitting(end, name, false); !paths.empty()) return {paths, Depth(end)};
    }
    return {};
  }

 private:
  using Key = std::pair<std::string, std::size_t>;

  static std::size_t Depth(std::string_view key) { return std::ranges::count(key, '/'); }

  auto From(std::string_view start) const {
    return std::ranges::lower_bound(keys_, start, {}, [](const Key& key) { return std::string_view(key.first); });
  }

  bool HasStart(std::string_view start) const {
    return From(start) != keys_.end() && From(start)->first.starts_with(start);
  }

  std::vector<std::size_t> Fitting(std::string_view key, std::string_view name, bool whole) const {
    // Enough to choose among spellings, and to say that there are many.
    constexpr std::size_t kMostCandidates = 100;
    const std::string extension = ExtensionOf(name);
    std::vector<std::size_t> found;
    for (auto at = From(key); at != keys_.end() && found.size() < kMostCandidates; ++at) {
      if (whole ? at->first != key : !at->first.starts_with(key)) break;
      // A RAW's name also means the JPEG that it is paired with.
      if (extension.empty() || IsRawName(name) || extension == ExtensionOf(paths_[at->second]))
        found.push_back(at->second);
    }
    const auto is_misspelt = [&](std::size_t path) {
      return !(extension.empty() ? PhotoStem(paths_[path]) : paths_[path]).ends_with(name);
    };
    if (!std::ranges::all_of(found, is_misspelt)) std::erase_if(found, is_misspelt);
    return found;
  }

  Path folder_;
  std::string common_key_;
  std::span<const std::string> paths_;
  std::vector<Key> keys_;
};

}  // namespace

std::vector<NameMatch> MatchNames(std::span<const std::string> names, const Path& folder,
                                  std::span<const std::string> paths) {
  std::vector<NameMatch> matches(names.size());
  if (paths.empty()) return matches;
  const Matcher matcher(folder, paths);
  std::vector<std::size_t> depths(names.size());
  ParallelFor(names.size(), [&](std::size_t i) {
    const Candidates found = matcher.Find(names[i]);
    matches[i] = found.paths.size() == 1 ? NameMatch{found.paths.front()} : NameMatch{.rivals = found.paths.size()};
    depths[i] = found.depth == 0 ? SIZE_MAX : found.depth;
  });
  // Of the names from another machine that end like one path, only the closest means it, and none if two are as close.
  std::vector<std::size_t> closest(paths.size(), names.size());
  std::vector<bool> contested(paths.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!matches[i].path) continue;
    std::size_t& best = closest[*matches[i].path];
    if (best == names.size() || depths[i] > depths[best]) {
      best = i;
      contested[*matches[i].path] = false;
    } else if (depths[i] == depths[best] && names[i] != names[best]) {
      contested[*matches[i].path] = true;
    }
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<std::size_t> path = matches[i].path;
    if (path && depths[i] != SIZE_MAX && (depths[i] < depths[closest[*path]] || contested[*path])) matches[i] = {};
  }
  return matches;
}

std::string_view CommonFolder(std::span<const std::string> paths) {
  std::string_view common = paths.empty() ? std::string_view() : paths.front();
  for (const std::string& path : paths)
    common = common.substr(0, std::ranges::mismatch(common, path).in1 - common.begin());
  return common.substr(0, common.rfind('/') + 1);
}

std::string_view PhotoStem(std::string_view name) { return IsPhotoName(name) ? name.substr(0, name.rfind('.')) : name; }

}  // namespace wherein
