#include "wherein/networks/download.h"

#include <curl/curl.h>
#include <openssl/evp.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>

namespace wherein {
namespace {

namespace fs = std::filesystem;

constexpr long kPatienceSeconds = 300;  // A proxy may fetch the whole file before it sends the first byte.

std::uint64_t SizeOf(const Path& path) { return fs::exists(path) ? fs::file_size(path) : 0; }

struct Transfer {
  const RemoteFile& download;
  const Monitor& monitor;
  std::string stage;
  CURL* curl;
  std::FILE* file;
  std::uint64_t start;
  std::uint64_t have = start;
  int write_error = 0;
};

std::size_t Receive(const char* bytes, std::size_t /*one*/, std::size_t count, Transfer* transfer) {
  // A proxy's sign-in page must not become the start of the file.
  curl_off_t promised = -1;
  curl_easy_getinfo(transfer->curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &promised);
  if (promised >= 0 && transfer->start + promised != transfer->download.size) return CURL_WRITEFUNC_ERROR;
  if (transfer->have + count > transfer->download.size) return CURL_WRITEFUNC_ERROR;
  if (std::fwrite(bytes, 1, count, transfer->file) != count || std::fflush(transfer->file) != 0) {
    transfer->write_error = errno;
    return CURL_WRITEFUNC_ERROR;
  }
  transfer->have += count;
  return count;
}

// Progress is counted in megabytes. No exception may pass through libcurl.
int Watch(Transfer* transfer, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
          curl_off_t /*unused*/) try {
  const auto megabytes = [](std::uint64_t bytes) { return (bytes + 999'999) / 1'000'000; };
  transfer->monitor.Report(transfer->stage, megabytes(transfer->have), megabytes(transfer->download.size));
  return transfer->monitor.Stopping() ? 1 : 0;
} catch (...) {
  return 1;
}

CURLcode AppendRest(const RemoteFile& download, const Path& part, const std::string& name, const Monitor& monitor,
                    std::string& reason) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(part.c_str(), "ab"), std::fclose);
  if (!file) Fail("cannot write {}: {}", part.string(), std::strerror(errno));
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  Transfer transfer{download, monitor, Format("Downloading {} (MB)", name), curl.get(), file.get(), SizeOf(part)};
  std::array<char, CURL_ERROR_SIZE> message{};
  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
  set(CURLOPT_URL, download.url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_USERAGENT, "wherein");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 30L);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, kPatienceSeconds);
  set(CURLOPT_BUFFERSIZE, 1L << 19);
  set(CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(transfer.have));
  set(CURLOPT_ERRORBUFFER, message.data());
  set(CURLOPT_WRITEFUNCTION, Receive);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, Watch);
  set(CURLOPT_XFERINFODATA, &transfer);
  if (const auto certificates = Environment("SSL_CERT_FILE")) set(CURLOPT_CAINFO, certificates->c_str());

  const CURLcode result = curl_easy_perform(curl.get());
  if (result == CURLE_ABORTED_BY_CALLBACK) throw Cancelled();
  if (transfer.write_error != 0) Fail("cannot write {}: {}", part.string(), std::strerror(transfer.write_error));
  reason = result == CURLE_WRITE_ERROR ? "the server sent a file of another size" : message.data();
  if (result == CURLE_OK) reason = "the server sent only a part of the file";
  return result;
}

FileLock WaitForTurn(const Path& path, const Monitor& monitor) {
  for (bool first = true;; first = false) {
    if (auto lock = FileLock::Try(Path(path) += ".lock")) return std::move(*lock);
    if (first) monitor.Remark(Format("Waiting for another download of {}", path.string()));
    monitor.ThrowIfStopping();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
}

template <typename Feed>
std::string Digest(Feed feed) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), EVP_sha256());
  feed([&](std::string_view bytes) { EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()); });
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal(context.get(), digest.data(), nullptr);
  std::string hex;
  for (const unsigned char byte : digest) hex += Format("{:02x}", byte);
  return hex;
}

}  // namespace

void DownloadOnce(const RemoteFile& download, const Path& path, const Monitor& monitor) {
  if (SizeOf(path) == download.size) return;
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) Fail("cannot make {}: {}", path.parent_path().string(), error.message());
  const FileLock lock = WaitForTurn(path, monitor);
  if (SizeOf(path) == download.size) return;

  const Path part = Path(path) += ".part";
  const std::string name = (path.parent_path().filename() / path.filename()).string();
  // A broken connection is tried again for as long as each try gets further.
  for (bool restarted = false; SizeOf(part) < download.size;) {
    const std::uint64_t before = SizeOf(part);
    std::string reason;
    if (AppendRest(download, part, name, monitor, reason) == CURLE_RANGE_ERROR && !restarted) {
      restarted = true;
      fs::remove(part);
    } else if (SizeOf(part) == before) {
      Fail(
          "cannot download {}: {}. Run the command again to go on from here, set HF_ENDPOINT to a mirror, or name a "
          "folder that has the weights with --weights",
          download.url, reason);
    }
  }
  if (Sha256OfFile(part) != download.sha256) {
    fs::remove(part);
    Fail("{} does not match its checksum, and was discarded. Run the command again, or check your proxy or mirror",
         download.url);
  }
  fs::rename(part, path);
}

std::string Sha256(std::string_view bytes) {
  return Digest([&](const auto& add) { add(bytes); });
}

std::string Sha256OfFile(const Path& path) {
  constexpr std::size_t kPiece = std::size_t{1} << 26;
  const MappedFile file(path);
  return Digest([&](const auto& add) {
    for (std::size_t start = 0; start < file.bytes().size(); start += kPiece) {
      add(file.bytes().substr(start, kPiece));
      file.Release();
    }
  });
}

}  // namespace wherein
