#include "wherein/search/checked_file.h"

#include "wherein/base/bytes.h"
#include "wherein/base/ids.h"

namespace wherein {
namespace {

constexpr std::uint64_t kPage = CheckedFile::kPage;

std::uint64_t PagesOf(std::uint64_t size) { return (size + kPage - 1) / kPage; }

std::uint64_t Checksum(std::string_view body, std::uint64_t page, std::uint64_t id) {
  return HashBytes(body.substr(page * kPage, kPage)).low ^ id ^ page;
}

std::filesystem::file_time_type WriteTime(const Path& path) {
  std::error_code missing;
  return std::filesystem::last_write_time(path, missing);
}

MappedFile Map(const Path& path) {
  std::error_code error;
  try {
    return MappedFile(path);
  } catch (const Error&) {
    // Other failures, such as a lack of permission, are no damage.
    if (!std::filesystem::exists(path, error) && !error) Fail<DamagedError>("{} is missing", path.string());
    throw;
  }
}

}  // namespace

void AppendChecksums(std::string& body, std::uint64_t id) {
  std::vector<std::uint64_t> sums(PagesOf(body.size()));
  for (std::uint64_t page = 0; page < sums.size(); ++page) sums[page] = Checksum(body, page, id);
  body.append(AsBytes<std::uint64_t>(sums));
}

CheckedFile::CheckedFile(Path path, std::uint64_t id, std::uint64_t body_size)
    : path_(std::move(path)),
      id_(id),
      body_size_(body_size),
      written_(WriteTime(path_)),
      file_(Map(path_)),
      checked_(PagesOf(body_size)) {
  if (file_.bytes().size() != body_size + checked_.size() * sizeof(std::uint64_t)) Refuse();
}

bool CheckedFile::Untouched() const {
  std::error_code missing;
  return WriteTime(path_) == written_ && std::filesystem::file_size(path_, missing) == file_.bytes().size();
}

void CheckedFile::CheckPage(std::uint64_t page) const {
  const auto stored = ByteReader(file_.bytes().substr(body_size_ + page * sizeof(std::uint64_t))).Get<std::uint64_t>();
  if (stored != Checksum(file_.bytes().substr(0, body_size_), page, id_)) Refuse();
  checked_[page].store(true, std::memory_order_relaxed);
}

void CheckedFile::Refuse() const { Fail<DamagedError>("{} is damaged", path_.string()); }

}  // namespace wherein
