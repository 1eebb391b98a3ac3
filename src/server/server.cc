#include "server/server.h"

// Room for the longest query with every byte escaped.
#define CPPHTTPLIB_REQUEST_URI_MAX_LENGTH 32768
#define CPPHTTPLIB_MAX_LINE_LENGTH 65536
#define CPPHTTPLIB_LISTEN_BACKLOG 1024
// How often an idle connection wakes to see whether the server is stopping.
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 250000
#include <httplib.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <future>
#include <semaphore>

#include "server/guard.h"
#include "server/routes.h"
#include "wherein/base/error.h"
#include "wherein/base/parallel.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

using server::ErrorReply;
using server::Reply;
using server::Request;
using server::Route;
using Outcome = httplib::Server::HandlerResponse;

// Each connection has a thread. Past the first number none is kept alive, so idle ones cannot use up the second.
constexpr int kMostKeptAlive = 256;
constexpr int kMostConnections = 512;
constexpr std::size_t kLeastTokenBytes = 16;
// A browser stops reading a download while it asks where to save it.
constexpr std::chrono::seconds kWriteTimeout{60};

httplib::Headers SafetyHeaders() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src data:; "
           "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Referrer-Policy", "same-origin"},
          {"X-Content-Type-Options", "nosniff"}};
}

// httplib's own pool can leave a new connection queued behind idle ones.
class ThreadForEachConnection final : public httplib::TaskQueue {
 public:
  explicit ThreadForEachConnection(std::atomic<int>& open) : open_(open) {}

  bool enqueue(std::function<void()> serve) override {
    std::unique_lock lock(mutex_);
    closed_.wait(lock, [&] { return open_ < kMostConnections; });
    try {
      std::thread([this, serve = std::move(serve)] {
        serve();
        const std::scoped_lock closing(mutex_);
        --open_;
        closed_.notify_all();
      }).detach();
    } catch (const std::system_error&) {
      return false;
    }
    ++open_;
    return true;
  }

  void shutdown() override {
    std::unique_lock lock(mutex_);
    closed_.wait(lock, [&] { return open_ == 0; });
  }

 private:
  std::atomic<int>& open_;
  std::mutex mutex_;
  std::condition_variable closed_;
};

class Turn {
 public:
  explicit Turn(std::counting_semaphore<>& lane) : lane_(lane) { lane.acquire(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { lane_.release(); }

 private:
  std::counting_semaphore<>& lane_;
};

Request FromHttplib(const httplib::Request& from) {
  Request request{.method = from.method == "HEAD" ? "GET" : from.method,
                  .path = from.path,
                  .parameters = {from.params.begin(), from.params.end()}};
  for (const auto& [name, value] : from.headers) request.headers.emplace(LowerAscii(name), value);
  return request;
}

Reply TooLarge(const Route& route) {
  return ErrorReply(413, Format("the body is larger than {} bytes", route.most_body_bytes));
}

}  // namespace

class Server::Listener {
 public:
  Listener(Library& library, ServerOptions options)
      : options_(std::move(options)), routes_(server::AllRoutes(library, options_.suggestions)) {
    ChooseToken();
    Configure();
    AddHandlers();
    Bind();
  }

  std::string Address() const {
    std::string host = options_.host;
    if (std::array<char, 256> name{}; (host == "0.0.0.0" || host == "::") && gethostname(name.data(), 255) == 0) {
      host = name.data();
    }
    return Format("http://{}:{}/{}", host.contains(':') ? Format("[{}]", host) : host, guard_.port,
                  guard_.token.empty() ? "" : "?token=" + guard_.token);
  }

  void Run(const Monitor& monitor) {
    std::signal(SIGPIPE, SIG_IGN);
    // Requests are not shown as progress on the terminal, but a download of weights that one causes is remarked on.
    monitor_ = {.on_remark = monitor.on_remark, .should_stop = monitor.should_stop};
    auto listening = std::async(std::launch::async, [this] { return http_.listen_after_bind(); });
    do {
      if (monitor.Stopping()) http_.stop();
    } while (listening.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready);
    if (!listening.get()) Fail("the server could no longer accept connections");
  }

 private:
  void ChooseToken() {
    guard_.token = options_.token;
    if (guard_.token.empty()) {
      if (!server::IsLoopback(options_.host)) guard_.token = server::RandomKey();
    } else if (guard_.token.size() < kLeastTokenBytes || !std::ranges::all_of(guard_.token, [](unsigned char letter) {
                 return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
               })) {
      Fail<UsageError>("a token must be at least {} letters, digits, - or _", kLeastTokenBytes);
    }
  }

  void Configure() {
    http_.new_task_queue = [this] { return new ThreadForEachConnection(open_connections_); };
    // The default would let a second server share the port, and take half of the requests.
    http_.set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_max_count(SIZE_MAX);
    http_.set_write_timeout(kWriteTimeout);
    http_.set_payload_max_length(server::kMostUploadBytes);
    http_.set_default_headers(SafetyHeaders());
  }

  void AddHandlers() {
    http_.set_pre_routing_handler([this](const httplib::Request& from, httplib::Response& to) {
      std::optional<Reply> reply = AnswerWithoutBody(FromHttplib(from));
      if (reply) Send(std::move(*reply), to);
      return reply ? Outcome::Handled : Outcome::Unhandled;
    });
    for (const Route& route : routes_) {
      if (route.method != "POST") continue;
      http_.Post(std::string(route.path),
                 [this, &route](const httplib::Request& from, httplib::Response& to,
                                const httplib::ContentReader& read) { Send(AnswerPost(route, from, read), to); });
    }
    http_.set_exception_handler([this](const httplib::Request&, httplib::Response& to,
                                       const std::exception_ptr& error) { Send(ErrorReply(error), to); });
    http_.set_error_handler([this](const httplib::Request&, httplib::Response& to) {
      if (to.body.empty()) Send(ErrorReply(to.status, httplib::status_message(to.status)), to);
    });
    http_.set_post_routing_handler([this](const httplib::Request&, httplib::Response& to) {
      if (open_connections_ > kMostKeptAlive && to.headers.erase("Keep-Alive") > 0)
        to.set_header("Connection", "close");
    });
  }

  void Bind() {
    const int wanted = options_.port.value_or(kDefaultPort);
    if (wanted != 0 && BindTo(wanted)) return;
    if ((wanted == 0 || !options_.port) && BindTo(0)) return;
    Fail("cannot listen on {} port {}: it is in use, or not this machine's. Choose another with --port or --host",
         options_.host, wanted);
  }

  bool BindTo(int port) {
    // After a failure httplib refuses to bind again until it is stopped.
    http_.stop();
    guard_.port = port == 0 ? http_.bind_to_any_port(options_.host) : port;
    return port == 0 ? guard_.port > 0 : http_.bind_to_port(options_.host, port);
  }

  // Unset for a POST that may go on, which httplib then hands to AnswerPost.
  std::optional<Reply> AnswerWithoutBody(Request request) {
    if (std::optional<Reply> reply = guard_.Intercept(request)) return reply;
    std::string allowed;
    for (const Route& route : routes_) {
      const std::optional<server::TextByName> values = server::MatchPath(route.path, request.path);
      if (!values) continue;
      if (route.method != request.method) {
        allowed += Format("{}{}", allowed.empty() ? "" : ", ", route.method);
        continue;
      }
      if (route.method == "POST") return std::nullopt;
      for (const auto& [name, value] : *values) request.parameters[name] = value;
      const Turn turn(LaneOf(route));
      return Answer(route, request);
    }
    if (allowed.empty()) return ErrorReply(404, "there is nothing at this address; /api/openapi.yaml lists the API");
    Reply refusal = ErrorReply(405, Format("this address takes {}", allowed));
    refusal.headers["Allow"] = allowed;
    return refusal;
  }

  Reply AnswerPost(const Route& route, const httplib::Request& from, const httplib::ContentReader& read) {
    if (from.get_header_value_u64("Content-Length") > route.most_body_bytes) return TooLarge(route);
    if (from.is_multipart_form_data()) return ErrorReply(400, "send the content itself as the body, not a form");
    // Taken before the body is read, so that few uploads are in memory at once.
    const Turn turn(LaneOf(route));
    Request request = FromHttplib(from);
    bool fits = true;
    const bool whole = read([&](const char* bytes, std::size_t count) {
      fits = request.body.size() + count <= route.most_body_bytes;
      if (fits) request.body.append(bytes, count);
      return fits;
    });
    if (!fits) return TooLarge(route);
    if (!whole) return ErrorReply(400, "the body could not be read to its end");
    return Answer(route, request);
  }

  Reply Answer(const Route& route, Request& request) const {
    request.monitor = monitor_;
    if (route.lane != server::Lane::kSlow) return route.answer(request);
    Reply reply;
    WithThreads(threads_, [&] { reply = route.answer(request); });
    return reply;
  }

  std::counting_semaphore<>& LaneOf(const Route& route) { return lanes_[std::to_underlying(route.lane)]; }

  void Send(Reply reply, httplib::Response& to) const {
    // Left unset, httplib makes it 206 for a range.
    if (reply.status != 200) to.status = reply.status;
    reply.headers.try_emplace("Cache-Control", "no-store");
    for (const auto& [name, value] : reply.headers) to.set_header(name, value);
    if (reply.file) {
      to.set_file_content(*reply.file, reply.type);
    } else if (reply.stream) {
      to.set_chunked_content_provider(reply.type,
                                      [this, stream = std::move(reply.stream)](std::size_t, httplib::DataSink& sink) {
                                        return Pour(stream, sink);
                                      });
    } else if (!reply.type.empty()) {
      to.set_content(std::move(reply.body), reply.type);
    }
  }

  // A failure breaks the connection, so that the client does not take a part for the whole.
  bool Pour(const std::function<void(const server::Sink&)>& stream, httplib::DataSink& sink) const {
    try {
      stream([&](std::string_view bytes) {
        if (monitor_.Stopping() || (!bytes.empty() && !sink.write(bytes.data(), bytes.size()))) throw Cancelled();
      });
      sink.done();
      return true;
    } catch (const Cancelled&) {
      return false;
    } catch (const std::exception& error) {
      monitor_.Remark(Format("A download failed: {}", error.what()));
      return false;
    }
  }

  ServerOptions options_;
  std::vector<Route> routes_;
  server::Guard guard_;
  Monitor monitor_;
  int threads_ = AllowedThreads();
  // By Lane. They bound the memory in use, however many clients there are.
  std::array<std::counting_semaphore<>, 3> lanes_{std::counting_semaphore<>(std::max(8, 2 * threads_)),
                                                  std::counting_semaphore<>(std::max(2, threads_)),
                                                  std::counting_semaphore<>(4)};
  std::atomic<int> open_connections_ = 0;
  httplib::Server http_;
};

Server::Server(Library& library, ServerOptions options)
    : listener_(std::make_unique<Listener>(library, std::move(options))) {}

Server::~Server() = default;

std::string Server::Address() const { return listener_->Address(); }

void Server::Run(const Monitor& monitor) { listener_->Run(monitor); }

}  // namespace wherein
