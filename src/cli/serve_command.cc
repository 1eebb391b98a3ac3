#include "cli/serve_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/commands.h"

extern char** environ;

namespace wherein {
namespace {

// The address has been printed, so nothing is lost if this fails.
void OpenBrowser(std::string address) {
#ifdef __APPLE__
  std::string opener = "open";
#else
  if (!Environment("DISPLAY") && !Environment("WAYLAND_DISPLAY")) return;
  std::string opener = "xdg-open";
#endif
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_RDWR, 0);
  }
  // In a process group of its own, so that Ctrl-C here does not close the browser.
  posix_spawnattr_t apart;
  posix_spawnattr_init(&apart);
  posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETPGROUP);
  const std::array<char*, 3> arguments = {opener.data(), address.data(), nullptr};
  if (pid_t child = 0; posix_spawnp(&child, opener.c_str(), &quiet, &apart, arguments.data(), environ) == 0) {
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  }
  posix_spawnattr_destroy(&apart);
  posix_spawn_file_actions_destroy(&quiet);
}

}  // namespace

void AddServeOptions(CLI::App& command, ServeSettings& settings) {
  command.add_option("--port", settings.server.port, Format("Default: {}, or a free one; 0 for any", kDefaultPort))
      ->check(CLI::Range(0, 65535).description(""))
      ->type_name("N");
  command.add_option("--host", settings.server.host, "Listen here, not on loopback. Clients then need a token")
      ->type_name("ADDRESS");
  command.add_flag("--no-browser", settings.no_browser, "Do not open the page");
}

void ServePage(Session& session, Library& library, const ServeSettings& settings) {
  ServerOptions options = settings.server;
  options.token = Environment("WHEREIN_TOKEN").value_or("");
  Server server(library, options);
  // From here on, Ctrl-C stops the server in good order.
  session.monitor().ThrowIfStopping();
  const std::string address = server.Address();
  session.json() ? PrintJson({{"url", address}}) : PrintLine(address);
  std::fflush(stdout);
  Remark(Format("Serving {} at that address. Press Ctrl-C to stop.", library.folder().native()));
  // Other users can read a command's arguments, so a token is never one.
  if (OutputIsTerminal() && !settings.no_browser && !address.contains('?')) OpenBrowser(address);
  server.Run(session.monitor());
}

void AddServeCommand(CLI::App& program, Session& session) {
  const auto settings = std::make_shared<ServeSettings>();
  CLI::App& command = session.AddCommand(program, "serve", "Serve the web page and the HTTP API",
                                         [&session, settings] { ServePage(session, session.library(), *settings); });
  AddServeOptions(command, *settings);
}

}  // namespace wherein
