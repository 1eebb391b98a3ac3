#include "wherein/exchange/export_folder.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <ranges>

#include "wherein/base/error.h"
#include "wherein/base/ids.h"

namespace wherein {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftPrefix = ".wherein-draft-";
constexpr std::string_view kDraftLock = ".wherein-lock";

std::string HashOfFile(const Path& path) { return ToHex(HashBytes(MappedFile(path).bytes())); }

bool IsThere(const Path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

bool IsPlainFile(const Path& path) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(path, ignored));
}

// Those of exports that were killed. A running export holds its draft's lock.
void RemoveAbandonedDrafts(const Path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const Path& draft = entry.path();
    if (!draft.filename().native().starts_with(kDraftPrefix) || !IsPlainFile(draft / kDraftLock)) continue;
    if (FileLock::Try(draft / kDraftLock)) fs::remove_all(draft, ignored);
  }
}

// Each record is a hash, a space and a name, and ends in a zero byte, which no name holds.
template <typename Files>
std::string ListOf(const Files& files) {
  std::string list;
  for (const auto& [name, hash] : files) list += Format("{} {}{}", hash, name, '\0');
  return list;
}

}  // namespace

ExportFolder::ExportFolder(Path folder, std::string_view format, bool replaces_all)
    : folder_(std::move(folder)), list_(folder_ / Format(".wherein-{}", format)), replaces_all_(replaces_all) {
  std::error_code error;
  made_folder_ = fs::create_directories(folder_, error);
  RemoveAbandonedDrafts(folder_);
  std::string draft = folder_ / Format("{}XXXXXX", kDraftPrefix);
  if (!error && mkdtemp(draft.data()) == nullptr) error = {errno, std::generic_category()};
  if (error) Fail("cannot write in {}: {}", folder_.string(), error.message());
  draft_ = draft;
  draft_lock_ = FileLock::Wait(draft_ / kDraftLock);
  if (!IsThere(list_)) return;
  const std::string list = ReadFile(list_);
  for (const auto part : std::views::split(list, '\0')) {
    const std::string_view record(part);
    const Path name = Path(record.substr(record.find(' ') + 1)).lexically_normal();
    if (name.is_relative() && !name.empty() && *name.begin() != "..")
      earlier_.emplace(name, record.substr(0, record.find(' ')));
  }
}

ExportFolder::~ExportFolder() {
  draft_lock_.reset();  // A network share cannot remove a folder with an open file.
  std::error_code ignored;
  fs::remove_all(draft_, ignored);
  if (made_folder_) fs::remove(folder_, ignored);
}

// A file that the user has edited since is theirs.
bool ExportFolder::IsOurs(const std::string& name) const {
  const auto [first, last] = earlier_.equal_range(name);
  if (first == last || !IsPlainFile(folder_ / name)) return false;
  return std::ranges::contains(std::ranges::subrange(first, last) | std::views::values, HashOfFile(folder_ / name));
}

void ExportFolder::Refuse(const std::string& name) const {
  Fail("{} is in the way, and {}; move it, or export to another folder", (folder_ / name).string(),
       earlier_.contains(name) ? "has been changed since it was exported" : "no export of this format wrote it");
}

void ExportFolder::Write(const std::string& name, std::string_view bytes) {
  const std::string hash = ToHex(HashBytes(bytes));
  if (IsThere(folder_ / name) && !IsOurs(name)) {
    // Such as a photo that is already where its copy would go. It stays the user's.
    if (IsPlainFile(folder_ / name) && HashOfFile(folder_ / name) == hash) return;
    Refuse(name);
  }
  WriteFile(draft_ / name, bytes);
  const std::scoped_lock lock(mutex_);
  Check(written_.emplace(name, hash).second, "each exported file to have a name of its own");
}

void ExportFolder::Append(const std::string& name, std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  const auto [file, is_new] = growing_.try_emplace(name);
  if (is_new) {
    if (IsThere(folder_ / name) && !IsOurs(name)) Refuse(name);
    WriteFile(draft_ / name, "");
    file->second.open(draft_ / name, std::ios::binary);
  }
  file->second.write(bytes.data(), bytes.size());
}

void ExportFolder::Commit() {
  for (auto& [name, file] : growing_) {
    file.close();
    if (!file) Fail("cannot write {}: {}", (folder_ / name).string(), std::generic_category().message(errno));
    written_.emplace(name, HashOfFile(draft_ / name));
  }
  try {
    for (const auto& [name, hash] : written_) fs::create_directories((folder_ / name).parent_path());
    // If this is cut short, the list covers files of both exports.
    WriteFileDurably(list_, ListOf(earlier_) + ListOf(written_));
    for (const auto& [name, hash] : written_) fs::rename(draft_ / name, folder_ / name);
  } catch (const fs::filesystem_error& error) {
    Fail("cannot write {}: {}", error.path1().string(), error.code().message());
  }
  for (const auto& [name, hash] : earlier_) {
    if (written_.contains(name) || !IsOurs(name)) continue;
    if (!replaces_all_) {
      written_.emplace(name, HashOfFile(folder_ / name));
      continue;
    }
    // The folders above it go too, if that empties them.
    std::error_code in_use;
    for (Path path = name; !path.empty() && fs::remove(folder_ / path, in_use);) path = path.parent_path();
  }
  WriteFileDurably(list_, ListOf(written_));
}

std::string SafeFileName(std::string_view text) {
  constexpr std::size_t kLongest = 180;
  std::string name;
  for (const char& letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (name.size() >= kLongest && ((byte & 0xC0) != 0x80 || name.size() > kLongest + 3)) {
      return name + '~' + ToHex(HashBytes(text)).substr(0, 8);
    }
    const bool is_special = byte < ' ' || std::string_view("/\\:*?\"<>|%").contains(letter) ||
                            (&letter == &text.front() && (letter == '.' || letter == '-')) ||
                            (&letter == &text.back() && (letter == '.' || letter == ' '));
    name += is_special ? Format("%{:02X}", byte) : std::string(1, letter);
  }
  return name;
}

}  // namespace wherein
