#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/monitor.h"

namespace wherein {

class Library;

inline constexpr int kDefaultPort = 8470;

struct ServerOptions {
  std::string host = "127.0.0.1";
  std::optional<int> port;  // Zero for any free one. Unset for kDefaultPort, or a free one if that is taken.
  // Every request must then bring it. One is made if this is empty and `host` is not loopback.
  std::string token;
  std::vector<std::string> suggestions;  // Queries that the page offers to click.
};

// The web page and HTTP API of one library.
class Server {
 public:
  // Takes the port. Clients may connect from now on, and are answered once Run is called.
  Server(Library& library, ServerOptions options);
  ~Server();

  // Where a browser should go, token included.
  std::string Address() const;

  // Until the monitor says to stop.
  void Run(const Monitor& monitor);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace wherein
