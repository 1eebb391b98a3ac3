#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wherein/base/file.h"

namespace wherein {

// Appends a checksum for each page. `id` goes into them all, so that one file cannot pass for another.
void AppendChecksums(std::string& body, std::uint64_t id);

// A mapped file whose pages are each checked when first read, so that opening a large one costs nothing. Every
// failure is a DamagedError. Safe to share between threads.
class CheckedFile {
 public:
  CheckedFile(Path path, std::uint64_t id, std::uint64_t body_size);

  // `offset` is a multiple of T's alignment.
  template <typename T>
  std::span<const T> Read(std::uint64_t offset, std::size_t count) const {
    const std::uint64_t end = offset + count * sizeof(T);
    if (end > body_size_) Refuse();
    for (std::uint64_t page = offset / kPage; page * kPage < end; ++page) {
      if (!checked_[page].load(std::memory_order_relaxed)) CheckPage(page);
    }
    return {reinterpret_cast<const T*>(file_.bytes().data() + offset), count};
  }

  // False once something has written to the file or removed it, when the pages checked so far are no longer known.
  bool Untouched() const;

  static constexpr std::uint64_t kPage = 4096;

 private:
  void CheckPage(std::uint64_t page) const;
  [[noreturn]] void Refuse() const;

  Path path_;
  std::uint64_t id_;
  std::uint64_t body_size_;
  std::filesystem::file_time_type written_;
  MappedFile file_;
  mutable std::vector<std::atomic<bool>> checked_;
};

}  // namespace wherein
