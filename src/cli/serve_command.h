#pragma once

#include "cli/session.h"
#include "server/server.h"

namespace wherein {

struct ServeSettings {
  ServerOptions server;
  bool no_browser = false;
};

// --port, --host and --no-browser.
void AddServeOptions(CLI::App& command, ServeSettings& settings);

// Prints the page's address, opens it if a person is at the terminal, and serves until Ctrl-C.
void ServePage(Session& session, Library& library, const ServeSettings& settings);

}  // namespace wherein
