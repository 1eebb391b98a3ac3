#include "wherein/photo/find.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <memory>
#include <ranges>
#include <set>
#include <system_error>
#include <utility>

#include "wherein/base/bytes.h"
#include "wherein/base/parallel.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

using Names = std::initializer_list<std::string_view>;

// What cameras write beside a RAW.
const Names kCameraExtensions{"jpg", "jpeg", "heic", "heif", "hif"};
const Names kOtherExtensions{"jpe", "jfif", "png", "webp", "tif", "tiff", "avif", "jxl"};
const Names kRawExtensions{"3fr", "arw", "cr2", "cr3", "crw", "dcr", "dng", "erf", "iiq", "kdc", "mef", "mos",
                           "mrw", "nef", "nrw", "orf", "pef", "raf", "rw2", "rwl", "sr2", "srf", "srw"};
// Thumbnails, snapshots and bins that file servers and systems keep among photos.
const Names kSystemFolders{"@eadir",    "@__thumb",     "@recycle", "@recently-snapshot", "#recycle",
                           "#snapshot", "$recycle.bin", "__macosx", "lost+found",         "system volume information"};

enum class Role : std::uint8_t { kNone, kCameraPicture, kOtherPicture, kRaw, kSidecar };

std::string_view Stem(std::string_view name) { return name.substr(0, name.rfind('.')); }

Role RoleOf(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) return Role::kNone;
  const std::string extension = LowerAscii(name.substr(dot + 1));
  if (std::ranges::contains(kCameraExtensions, extension)) return Role::kCameraPicture;
  if (extension == "xmp") return Role::kSidecar;
  if (std::ranges::contains(kOtherExtensions, extension)) return Role::kOtherPicture;
  return std::ranges::contains(kRawExtensions, extension) ? Role::kRaw : Role::kNone;
}

bool IsSystemFolder(std::string_view name) {
  const std::string lower = LowerAscii(name);
  return std::ranges::contains(kSystemFolders, lower) || lower.ends_with(".lrdata");
}

std::string Join(const std::string& folder, std::string_view name) {
  return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
}

std::string Reason(int code) { return std::generic_category().message(code); }

class Excludes {
 public:
  explicit Excludes(std::span<const std::string> patterns) {
    for (std::string pattern : patterns) {
      while (pattern.size() > 1 && pattern.ends_with('/')) pattern.pop_back();
      // A path, as a shell completes it, may be spelt through links or from the working folder.
      std::error_code ignored;
      if (pattern.contains('/') && std::filesystem::exists(pattern, ignored)) paths_.push_back(CanonicalPath(pattern));
      while (pattern.starts_with("**/") || pattern.starts_with("./")) pattern.erase(0, pattern.find('/') + 1);
      patterns_.push_back(std::move(pattern));
    }
  }

  bool Match(const std::string& folder, std::string_view name) const {
    if (patterns_.empty()) return false;
    const std::string path = Join(folder, name);
    if (std::ranges::contains(paths_, path)) return true;
    return std::ranges::any_of(patterns_, [&](const std::string& pattern) {
      const std::size_t first = pattern.contains('/') ? 0 : path.size() - name.size();
      for (std::size_t start = first; start < path.size(); ++start) {
        if (start > 0 && path[start - 1] != '/') continue;
        if (fnmatch(pattern.c_str(), &path[start], FNM_CASEFOLD) == 0 || pattern == &path[start]) return true;
      }
      return false;
    });
  }

 private:
  std::vector<std::string> patterns_;
  std::vector<std::string> paths_;
};

struct Entry {
  std::string name;
  Role role = Role::kNone;
  int error = 0;
  Hash stamp;

  // "a" for a.jpg, a.xmp and a.jpg.xmp.
  std::string_view Family() const { return NamesItsPhoto() ? Stem(Stem(name)) : Stem(name); }
  bool NamesItsPhoto() const { return role == Role::kSidecar && IsPhotoName(Stem(name)); }
  bool Describes(const Entry& photo) const {
    return role == Role::kSidecar && (!NamesItsPhoto() || LowerAscii(Stem(name)) == LowerAscii(photo.name));
  }
};

void Stamp(int folder, Entry& entry) {
  struct stat status{};
  if (fstatat(folder, entry.name.c_str(), &status, 0) != 0) {
    entry.error = errno;
  } else if (!S_ISREG(status.st_mode)) {
    entry.role = Role::kNone;
  }
  // The time of change too, as a tagger may keep both the size and the time of modification.
  const std::array<std::int64_t, 5> facts{status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                          status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
  entry.stamp = HashBytes(AsBytes<std::int64_t>(facts));
}

struct Listing {
  std::vector<FoundFile> files;
  std::vector<Problem> problems;
  std::vector<std::string> folders;
  std::vector<std::string> linked_folders;
};

// Makes photos of the files that share a stem.
void AddFamily(const std::string& folder, std::span<const Entry> family, std::vector<FoundFile>& files) {
  const auto paired = std::ranges::find(family, Role::kCameraPicture, &Entry::role);
  for (const Entry& photo : family) {
    if (photo.role == Role::kSidecar || (photo.role == Role::kRaw && paired != family.end())) continue;
    FoundFile file{.path = Join(folder, photo.name), .stamp = photo.stamp};
    const auto is_companion = [&](const Entry& other) {
      return other.role == Role::kRaw && paired != family.end() && &photo == &*paired;
    };
    for (const Entry& other : family) {
      const auto describes_companion = [&](const Entry& raw) { return is_companion(raw) && other.Describes(raw); };
      const bool is_sidecar = other.Describes(photo) || std::ranges::any_of(family, describes_companion);
      if (!is_sidecar && !is_companion(other)) continue;
      (is_sidecar ? file.sidecars : file.companions).emplace_back(Join(folder, other.name));
      file.stamp = HashBytes(AsBytes(std::span(&other.stamp, 1)), file.stamp);
    }
    files.push_back(std::move(file));
  }
}

void AddPhotos(const std::string& folder, int descriptor, std::vector<Entry> entries, Listing& listing) {
  ParallelFor(entries.size(), [&](std::size_t i) { Stamp(descriptor, entries[i]); });
  for (const Entry& entry : entries) {
    if (entry.error != 0) listing.problems.push_back({Join(folder, entry.name), Reason(entry.error)});
  }
  std::erase_if(entries, [](const Entry& entry) { return entry.error != 0 || entry.role == Role::kNone; });
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(entry.Family(), std::string_view(entry.name)); });
  const auto related = [](const Entry& a, const Entry& b) { return a.Family() == b.Family(); };
  for (const auto family : entries | std::views::chunk_by(related)) AddFamily(folder, family, listing.files);
}

// Only the families of the files named, if any are.
Listing ListFolder(const std::string& folder, const Excludes& excludes, const std::set<std::string>& named = {}) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  if (!stream) return {.problems = {{folder, Reason(errno)}}};
  std::set<std::string_view> families;
  for (const std::string& name : named) families.insert(Stem(name));
  Listing listing;
  std::vector<Entry> entries;
  while (true) {
    errno = 0;
    const dirent* item = readdir(stream.get());
    if (item == nullptr && errno != 0) return {.problems = {{folder, Reason(errno)}}};
    if (item == nullptr) break;
    Entry entry{.name = item->d_name, .role = RoleOf(item->d_name)};
    if (!named.empty()) {
      if (entry.role == Role::kNone && named.contains(entry.name)) entry.role = Role::kOtherPicture;
      if (entry.role != Role::kNone && families.contains(entry.Family())) entries.push_back(std::move(entry));
      continue;
    }
    if (entry.name == "CACHEDIR.TAG") return {};
    if (entry.name.starts_with('.') || excludes.Match(folder, entry.name)) continue;
    bool is_folder = item->d_type == DT_DIR;
    if (item->d_type == DT_LNK || item->d_type == DT_UNKNOWN) {
      struct stat status{};
      if (fstatat(dirfd(stream.get()), item->d_name, &status, 0) != 0) {
        listing.problems.push_back({Join(folder, entry.name), Reason(errno)});
        continue;
      }
      is_folder = S_ISDIR(status.st_mode);
    }
    if (is_folder && !IsSystemFolder(entry.name)) {
      (item->d_type == DT_DIR ? listing.folders : listing.linked_folders).push_back(Join(folder, entry.name));
    } else if (!is_folder && entry.role != Role::kNone) {
      entries.push_back(std::move(entry));
    }
  }
  AddPhotos(folder, dirfd(stream.get()), std::move(entries), listing);
  // A RAW that is named stands for its pair.
  const auto is_named = [&](const Path& path) { return named.contains(path.filename()); };
  std::erase_if(listing.files, [&](const FoundFile& file) {
    return !named.empty() && !is_named(file.path) && std::ranges::none_of(file.companions, is_named);
  });
  return listing;
}

bool IsWithin(const std::string& path, const std::string& folder) { return (path + '/').starts_with(Join(folder, "")); }

class Walk {
 public:
  Walk(std::span<const std::string> excludes, const Monitor& monitor) : excludes_(excludes), monitor_(monitor) {}

  FoundFiles From(std::span<const Path> roots) {
    std::map<std::string, std::set<std::string>> named;
    for (const Path& given : roots) {
      const Path& root = found_.roots.emplace_back(CanonicalPath(given));
      std::error_code error;
      if (std::filesystem::is_directory(root, error)) {
        Enter(root);
      } else if (error) {
        found_.problems.push_back({root, error.message()});
      } else if (!excludes_.Match(root.parent_path(), root.filename().native())) {
        named[root.parent_path()].insert(root.filename());
      }
    }
    for (const auto& [folder, names] : named) Take(ListFolder(folder, excludes_, names));
    while (!waiting_.empty()) {
      const std::vector<std::string> folders = std::exchange(waiting_, {});
      // In batches, so that progress shows in a wide tree.
      for (const auto batch : folders | std::views::chunk(64)) {
        monitor_.ThrowIfStopping();
        std::vector<Listing> listings(batch.size());
        ParallelFor(batch.size(), [&](std::size_t i) { listings[i] = ListFolder(batch[i], excludes_); });
        for (Listing& listing : listings) Take(std::move(listing));
        monitor_.Report("Finding photos", found_.files.size(), 0);
      }
    }
    const auto bytes = [](const auto& item) -> const std::string& { return item.path.native(); };
    if (!std::ranges::is_sorted(found_.files, {}, bytes)) std::ranges::sort(found_.files, {}, bytes);
    found_.files.erase(std::ranges::unique(found_.files, {}, bytes).begin(), found_.files.end());
    std::ranges::sort(found_.problems, {}, bytes);
    return std::move(found_);
  }

 private:
  void Enter(const std::string& folder) {
    if (entered_.insert(folder).second) waiting_.push_back(folder);
  }

  void Take(Listing listing) {
    std::ranges::move(listing.files, std::back_inserter(found_.files));
    std::ranges::move(listing.problems, std::back_inserter(found_.problems));
    std::ranges::sort(listing.folders);
    for (const std::string& folder : listing.folders) Enter(folder);
    for (const std::string& link : listing.linked_folders) {
      const std::string target = CanonicalPath(link);
      // A link back up would lead out into everything beside the photos.
      if (target != link && IsWithin(link, target)) continue;
      const auto holds = [&](const Path& root) { return IsWithin(target, root.native()); };
      if (std::ranges::none_of(found_.roots, holds)) found_.roots.emplace_back(target);
      Enter(target);
    }
  }

  Excludes excludes_;
  const Monitor& monitor_;
  FoundFiles found_;
  std::set<std::string> entered_;
  std::vector<std::string> waiting_;
};

}  // namespace

FoundFiles FindPhotos(std::span<const Path> roots, std::span<const std::string> excludes, const Monitor& monitor) {
  return Walk(excludes, monitor).From(roots);
}

FoundFile FilesOfPhoto(const Path& path) {
  std::error_code error;
  if (std::filesystem::is_regular_file(path, error)) {
    FoundFiles found = FindPhotos({&path, 1});
    if (!found.files.empty()) return std::move(found.files.front());
  }
  Fail("cannot read {}: {}", path.string(), error ? error.message() : "it is not a photo");
}

Path CanonicalPath(const Path& path) {
  const Path absolute = std::filesystem::absolute(path.empty() ? "." : path);
  std::error_code error;
  const bool is_folder = std::filesystem::is_directory(absolute, error);
  Path canonical = std::filesystem::weakly_canonical(is_folder ? absolute : absolute.parent_path(), error);
  if (!is_folder) canonical /= absolute.filename();
  canonical = (error ? absolute : canonical).lexically_normal();
  return canonical.has_filename() ? canonical : canonical.parent_path();
}

bool IsPhotoName(std::string_view name) {
  const Role role = RoleOf(name);
  return role != Role::kNone && role != Role::kSidecar;
}

bool IsRawName(std::string_view name) { return RoleOf(name) == Role::kRaw; }

}  // namespace wherein
