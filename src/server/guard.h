#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/http.h"

namespace wherein::server {

// Whether a host name or address can only mean this machine. No name is looked up, since anyone's can point here.
bool IsLoopback(std::string_view host);

// Who may use the server.
struct Guard {
  std::string token;  // Empty on loopback, unless the user set one.
  int port = 0;       // Browsers share cookies between ports, so it is part of the cookie's name.

  // A refusal, or the reply that trades a token in the page's address for a cookie. Unset if the request may go on.
  std::optional<Reply> Intercept(const Request& request) const;
};

}  // namespace wherein::server
