#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cli/terminal.h"
#include "wherein/base/monitor.h"
#include "wherein/library/library.h"

namespace CLI {
class App;
}

namespace wherein {

// Options in this group show only under --help-all.
inline constexpr const char* kAdvanced = "Advanced";

// "X0,Y0,X1,Y1". Throws UsageError.
Box ParseBox(const std::string& text);

// What every command shares: the common options, the library that they name, progress and Ctrl-C.
class Session {
 public:
  Session();
  ~Session();

  // Adds a command that takes --library, --weights, --threads and --json, and calls `run` once they are parsed.
  CLI::App& AddCommand(CLI::App& parent, const std::string& name, const std::string& description,
                       std::function<void()> run);

  // An existing library, and one that is made if missing.
  Library& library();
  Library& CreateLibrary();

  // As the user gave them: `folder` is empty without --library.
  LibraryOptions& library_options() { return options_; }
  bool json() const { return json_; }

  // Draws progress and remarks on standard error. Once a command has asked whether to stop, Ctrl-C lets it finish
  // its step; a second one, or one that nobody asks about, ends the program at once.
  const Monitor& monitor() const { return monitor_; }

 private:
  LibraryOptions options_;
  int threads_ = 0;
  bool json_ = false;
  std::unique_ptr<Library> library_;
  Monitor monitor_;
};

}  // namespace wherein
