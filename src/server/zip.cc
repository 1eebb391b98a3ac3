#include "server/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>

#include <clocale>
#include <cstdio>
#include <memory>
#include <vector>

#include "wherein/base/error.h"

namespace wherein::server {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{256} << 10;

// libarchive reads names in the thread's locale, and marks them as UTF-8 only if that is.
class Utf8Locale {
 public:
  Utf8Locale() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(before_);
    if (utf8_ != nullptr) freelocale(utf8_);
  }

 private:
  locale_t utf8_;
  locale_t before_;
};

class ZipWriter {
 public:
  explicit ZipWriter(const Sink& sink) : sink_(sink) {
    Expect(archive_write_set_format_zip(zip_.get()));
    // Photos are compressed already.
    Expect(archive_write_zip_set_compression_store(zip_.get()));
    Expect(archive_write_set_bytes_per_block(zip_.get(), kBufferBytes));
    Expect(archive_write_set_bytes_in_last_block(zip_.get(), 1));
    Expect(archive_write_open2(zip_.get(), this, nullptr, Pass, nullptr, nullptr));
  }
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;
  // Freeing would otherwise end an unfinished zip as if it were whole.
  ~ZipWriter() { abandoned_ = true; }

  void Add(const ZipEntry& from) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(from.file.c_str(), "rb"), std::fclose);
    struct stat facts{};
    if (!file || fstat(fileno(file.get()), &facts) != 0) Fail("cannot read {}", from.file.native());
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), from.name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), facts.st_size);
    archive_entry_set_mtime(entry.get(), facts.st_mtime, 0);
    Expect(archive_write_header(zip_.get(), entry.get()));
    for (std::size_t left = facts.st_size; left > 0;) {
      const std::size_t count = std::min(left, buffer_.size());
      if (std::fread(buffer_.data(), 1, count, file.get()) != count) Fail("cannot read {}", from.file.native());
      Expect(archive_write_data(zip_.get(), buffer_.data(), count));
      left -= count;
    }
  }

  void Finish() { Expect(archive_write_close(zip_.get())); }

 private:
  // An exception cannot cross libarchive, so it waits for Expect.
  static la_ssize_t Pass(archive*, void* writer, const void* bytes, std::size_t count) {
    auto& self = *static_cast<ZipWriter*>(writer);
    try {
      if (!self.abandoned_) self.sink_({static_cast<const char*>(bytes), count});
      return static_cast<la_ssize_t>(count);
    } catch (...) {
      self.failure_ = std::current_exception();
      return -1;
    }
  }

  void Expect(la_ssize_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result >= ARCHIVE_OK) return;
    const char* reason = archive_error_string(zip_.get());
    Fail("cannot write the zip: {}", reason != nullptr ? reason : "no reason given");
  }

  const Sink& sink_;
  bool abandoned_ = false;
  std::exception_ptr failure_;
  std::vector<char> buffer_ = std::vector<char>(kBufferBytes);
  std::unique_ptr<archive, int (*)(archive*)> zip_{archive_write_new(), archive_write_free};
};

}  // namespace

void WriteZip(std::span<const ZipEntry> entries, const Sink& sink) {
  const Utf8Locale locale;
  ZipWriter zip(sink);
  for (const ZipEntry& entry : entries) zip.Add(entry);
  zip.Finish();
}

}  // namespace wherein::server
