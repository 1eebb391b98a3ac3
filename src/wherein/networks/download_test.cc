#include "wherein/networks/download.h"

#include <gtest/gtest.h>
#include <httplib.h>

#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>

#include "wherein/networks/weights.h"

namespace wherein {
namespace {

namespace fs = std::filesystem;

template <typename Work>
std::string FailureOf(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no failure";
}

#define EXPECT_MENTIONS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

// Serves one file on the loopback address, as well or as badly as a test says.
class DownloadTest : public testing::Test {
 protected:
  DownloadTest() {
    for (int i = 0; content.size() < 2'500'000; ++i) content += std::to_string(i);
    served = content;
    server.Get("/moved", [](const auto& /*request*/, httplib::Response& response) { response.set_redirect("/file"); });
    server.Get("/file", [this](const httplib::Request& request, httplib::Response& response) {
      ++requests;
      if (ignores_ranges) response.status = httplib::OK_200;
      resumed_from = request.ranges.empty() ? 0 : request.ranges.front().first;
      response.set_content_provider(served.size(), "application/octet-stream",
                                    [this](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                      const std::size_t sent = std::min(length, bytes_a_connection.load());
                                      return sink.write(served.data() + offset, sent) && sent == length;
                                    });
    });
    endpoint = Format("http://127.0.0.1:{}", server.bind_to_any_port("127.0.0.1"));
    listener = std::jthread([this] { server.listen_after_bind(); });
    server.wait_until_ready();
    download = {endpoint + "/moved", content.size(), Sha256(content)};
  }
  ~DownloadTest() override { server.stop(); }

  std::string Failure() const {
    return FailureOf([&] { DownloadOnce(download, path); });
  }

  TemporaryFolder folder;
  Path path = folder.path() / "model" / "weights.bin";
  Path part = Path(path) += ".part";
  std::string content;
  std::string served;
  std::string endpoint;
  RemoteFile download;
  std::atomic<std::size_t> bytes_a_connection = SIZE_MAX;
  std::atomic<bool> ignores_ranges = false;
  std::atomic<int> requests = 0;
  std::atomic<std::int64_t> resumed_from = 0;
  httplib::Server server;
  std::jthread listener;
};

TEST(Sha256Test, MatchesTheStandardsExample) {
  EXPECT_EQ(Sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(DownloadTest, FetchesOnceAndReportsProgress) {
  Progress last;
  DownloadOnce(download, path, {.on_progress = [&](const Progress& progress) { last = progress; }});
  DownloadOnce(download, path);
  EXPECT_TRUE(ReadFile(path) == content);
  EXPECT_EQ(requests, 1);
  EXPECT_EQ(last.done, 3);
  EXPECT_EQ(last.total, 3);
  EXPECT_FALSE(fs::exists(part));
}

TEST_F(DownloadTest, GoesOnAfterEachBrokenConnection) {
  bytes_a_connection = 1'000'000;
  DownloadOnce(download, path);
  EXPECT_TRUE(ReadFile(path) == content);
  EXPECT_EQ(requests, 3);
  EXPECT_EQ(resumed_from, 2'000'000);
}

TEST_F(DownloadTest, ResumesAfterBeingStopped) {
  bytes_a_connection = 1'000'000;
  const Monitor stopper{.should_stop = [&] { return fs::exists(part) && fs::file_size(part) > 0; }};
  EXPECT_THROW(DownloadOnce(download, path, stopper), Cancelled);
  EXPECT_FALSE(fs::exists(path));
  const std::uintmax_t kept = fs::file_size(part);
  ASSERT_GT(kept, 0);
  bytes_a_connection = SIZE_MAX;
  DownloadOnce(download, path);
  EXPECT_EQ(resumed_from, kept);
  EXPECT_TRUE(ReadFile(path) == content);
}

TEST_F(DownloadTest, StartsAgainWhenTheServerCannotResume) {
  WriteFile(part, content.substr(0, 1000));
  ignores_ranges = true;
  DownloadOnce(download, path);
  EXPECT_TRUE(ReadFile(path) == content);
}

TEST_F(DownloadTest, DiscardsAFileWithAnotherChecksum) {
  served[5000] = 'x';
  EXPECT_MENTIONS(Failure(), "does not match its checksum");
  EXPECT_FALSE(fs::exists(path));
  EXPECT_FALSE(fs::exists(part));
}

TEST_F(DownloadTest, RecoversFromAProxysPageInPlaceOfTheFile) {
  served = "<html>Please sign in</html>";
  EXPECT_MENTIONS(Failure(), "cannot download");
  served = content;
  DownloadOnce(download, path);
  EXPECT_TRUE(ReadFile(path) == content);
}

TEST_F(DownloadTest, RefusesALongerFile) {
  served += "more";
  EXPECT_MENTIONS(Failure(), "another size");
  EXPECT_FALSE(fs::exists(path));
}

TEST_F(DownloadTest, ServesTwoCallersWithOneTransfer) {
  auto other = std::async(std::launch::async, [&] { DownloadOnce(download, path); });
  DownloadOnce(download, path);
  other.get();
  EXPECT_EQ(requests, 1);
}

// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name), before_(Environment(name)) {
    setenv(name, value.c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

TEST_F(DownloadTest, AsksTheMirrorThatTheEnvironmentNames) {
  const Variable mirror("HF_ENDPOINT", endpoint + "/");
  const Variable cache("XDG_CACHE_HOME", folder.path());
  const Variable named("WHEREIN_WEIGHTS", "");
  const std::string failure = FailureOf([] { FetchWeights(WeightsFile::kDinov2, {}); });
  EXPECT_MENTIONS(failure, endpoint + "/facebook/dinov2-small/resolve/");
  EXPECT_MENTIONS(failure, "404");
}

TEST_F(DownloadTest, TrustsTheCertificatesThatTheEnvironmentNames) {
  const Variable certificates("SSL_CERT_FILE", folder.path() / "absent.pem");
  download.url.insert(std::string_view("http").size(), "s");
  EXPECT_MENTIONS(Failure(), "absent.pem");
}

TEST_F(DownloadTest, ANamedFolderIsOnlyRead) {
  const Variable mirror("HF_ENDPOINT", endpoint);
  const auto fetch = [&] { return FetchWeights(WeightsFile::kTokenizer, {folder.path()}); };
  const Path expected = folder.path() / "siglip2-base-patch16-224" / "tokenizer.model";
  EXPECT_MENTIONS(FailureOf(fetch), expected.string() + " is missing");
  EXPECT_TRUE(fs::is_empty(folder.path()));
  WriteFile(expected, "short");
  EXPECT_MENTIONS(FailureOf(fetch), "not of the right size");
  fs::resize_file(expected, 4'241'003);
  EXPECT_EQ(fetch(), expected);
  EXPECT_MENTIONS(FailureOf([&] { VerifyWeights(WeightsFile::kTokenizer, expected); }), "does not match its checksum");
}

TEST_F(DownloadTest, AllTheWeightsIncludeWhatOnlyWordsNeed) {
  const Path siglip = folder.path() / "siglip2-base-patch16-224" / "model.safetensors";
  WriteFile(siglip, "");
  fs::resize_file(siglip, 1'500'800'904);
  EXPECT_MENTIONS(FailureOf([&] { FetchAllWeights({folder.path()}); }), "tokenizer.model is missing");
}

}  // namespace
}  // namespace wherein
