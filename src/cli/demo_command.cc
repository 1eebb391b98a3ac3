#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "cli/exchange_commands.h"
#include "cli/serve_command.h"
#include "wherein/library/demo.h"

namespace wherein {
namespace {

std::string ShellQuoted(std::string_view text) {
  if (text.find_first_of(" '\"\\$`&|;<>()*?[]#~!{}\n") == std::string_view::npos) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

void PrintDemo(const DemoReport& report) {
  PrintLine(
      Printable(Format("Indexed {} in {}. Try:", Counted(report.photos, "photo"), report.photos_folder.string())));
  PrintLine("");
  PrintLine(Printable("  export WHEREIN_LIBRARY=" + ShellQuoted(report.library.native())));
  for (const DemoSearch& search : report.searches) PrintLine(Format("  wherein search \"{}\"", search.text));
  PrintLine("  wherein show astronaut.png --out astronaut-objects.png");
}

}  // namespace

void AddDemoCommand(CLI::App& program, Session& session) {
  struct Arguments {
    ServeSettings serving;
    std::optional<bool> serve;
  };
  auto arguments = std::make_shared<Arguments>();
  CLI::App& command =
      session.AddCommand(program, "demo", "Index a few sample photos, and show searches to try", [&session, arguments] {
        if (session.library_options().folder.empty()) session.library_options().folder = DemoLibraryFolder();
        const DemoReport report = Demo(session.CreateLibrary(), session.monitor());
        session.json() ? PrintJson(ToJson(report)) : PrintDemo(report);
        if (!arguments->serve.value_or(OutputIsTerminal() && !session.json())) return;
        for (const DemoSearch& search : report.searches) arguments->serving.server.suggestions.push_back(search.text);
        if (!session.json()) PrintLine("");
        ServePage(session, session.library(), arguments->serving);
      });
  command.add_flag_callback(
      "--serve", [arguments] { arguments->serve = true; }, "End in the web page, even when not on a terminal");
  command.add_flag_callback("--no-serve", [arguments] { arguments->serve = false; }, "Do not end in the web page");
  AddServeOptions(command, arguments->serving);
}

}  // namespace wherein
