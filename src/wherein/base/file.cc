#include "wherein/base/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "wherein/base/error.h"

namespace wherein {
namespace {

[[noreturn]] void FailTo(std::string_view action, const Path& path, int code = errno) {
  Fail("cannot {} {}: {}", action, path.string(), std::generic_category().message(code));
}

class Descriptor {
 public:
  Descriptor(const Path& path, int flags) : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (number_ < 0) FailTo((flags & O_CREAT) != 0 ? "write" : "read", path);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }
  int Release() { return std::exchange(number_, -1); }
  std::size_t Size() const {
    struct stat status{};
    return fstat(number_, &status) == 0 ? status.st_size : 0;
  }

 private:
  int number_;
};

void MakeParent(const Path& path) {
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) FailTo("make the folder", path.parent_path(), error.value());
}

void WriteAll(const Descriptor& file, std::string_view bytes, const Path& path) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) FailTo("write", path);
    if (written > 0) bytes.remove_prefix(written);
  }
}

Path UserFolder(const char* variable, const char* under_home) {
  if (const auto folder = Environment(variable)) return Path(*folder) / "wherein";
  if (const auto home = Environment("HOME")) return Path(*home) / under_home / "wherein";
  Fail("neither {} nor HOME is set; set one of them", variable);
}

}  // namespace

bool IsWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string FileUri(const Path& path) {
  std::string uri = "file://";
  for (const unsigned char byte : path.native()) {
    const bool plain = byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("/._-").contains(byte));
    uri += plain ? std::string(1, byte) : Format("%{:02X}", byte);
  }
  return uri;
}

std::string ReadFile(const Path& path) {
  const Descriptor file(path, O_RDONLY);
  // A pipe has no size, so read until the end rather than trust it.
  std::string bytes(file.Size() + 4096, '\0');
  std::size_t filled = 0;
  while (true) {
    if (filled == bytes.size()) bytes.resize(2 * filled);
    const ssize_t count = read(file.number(), bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) FailTo("read", path);
    if (count > 0) filled += count;
  }
  bytes.resize(filled);
  return bytes;
}

void WriteFile(const Path& path, std::string_view bytes) {
  MakeParent(path);
  WriteAll(Descriptor(path, O_WRONLY | O_CREAT | O_TRUNC), bytes, path);
}

void WriteFileDurably(const Path& path, std::string_view bytes) {
  MakeParent(path);
  std::string draft = path.string() + ".draft-XXXXXX";
  const int made = mkstemp(draft.data());
  if (made < 0) FailTo("write", path);
  fchmod(made, 0644);
  close(made);
  try {
    const Descriptor file(draft, O_WRONLY | O_CREAT);
    WriteAll(file, bytes, path);
    if (fsync(file.number()) != 0 || rename(draft.c_str(), path.c_str()) != 0) FailTo("write", path);
  } catch (const Error&) {
    unlink(draft.c_str());
    throw;
  }
  fsync(Descriptor(std::filesystem::absolute(path).parent_path(), O_RDONLY).number());
}

Path UserDataFolder() { return UserFolder("XDG_DATA_HOME", ".local/share"); }

Path UserCacheFolder() { return UserFolder("XDG_CACHE_HOME", ".cache"); }

std::optional<std::string> Environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

MappedFile::MappedFile(const Path& path) {
  const Descriptor file(path, O_RDONLY);
  const std::size_t size = file.Size();
  if (size == 0) return;
  void* address = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.number(), 0);
  if (address == MAP_FAILED) FailTo("read", path);
  bytes_ = {static_cast<const char*>(address), size};
}

MappedFile::MappedFile(MappedFile&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}

MappedFile& MappedFile::operator=(MappedFile&& other) noexcept {
  std::swap(bytes_, other.bytes_);
  return *this;
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void MappedFile::Release() const {
  if (!bytes_.empty()) madvise(const_cast<char*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

FileLock::FileLock(const Path& path) : descriptor_(-1) {
  MakeParent(path);
  descriptor_ = Descriptor(path, O_RDWR | O_CREAT).Release();
}

FileLock FileLock::Wait(const Path& path) {
  FileLock lock(path);
  while (flock(lock.descriptor_, LOCK_EX) != 0) {
    if (errno != EINTR) FailTo("lock", path);
  }
  return lock;
}

std::optional<FileLock> FileLock::Try(const Path& path) {
  FileLock lock(path);
  if (flock(lock.descriptor_, LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) FailTo("lock", path);
  return std::nullopt;
}

FileLock::FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

FileLock& FileLock::operator=(FileLock&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "wherein-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) FailTo("make the folder", pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace wherein
