#include "cli/run.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <cstdio>

#include "cli/commands.h"

namespace wherein {
namespace {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

void HideAdvancedOptions(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option->get_group() == kAdvanced) option->group("");
  }
  for (CLI::App* subcommand : command.get_subcommands({})) HideAdvancedOptions(*subcommand);
}

void AddCommands(CLI::App& program, Session& session) {
  program.set_version_flag("--version", "wherein " WHEREIN_VERSION);
  program.set_help_all_flag("--help-all", "Print help with the advanced options too");
  program.require_subcommand(0, 1);
  program.footer("Try `wherein demo`, or `wherein COMMAND --help`.");
  AddIndexCommand(program, session);
  CLI::App& evaluate = *program.add_subcommand("evaluate", "Run the papers' experiments on a set with truth");
  evaluate.require_subcommand(1);
  AddSearchCommands(program, evaluate, session);
  AddPaperCommands(program, evaluate, session);
  AddExchangeCommands(program, session);
  AddServeCommand(program, session);
  AddAlignmentCommands(program, evaluate, session);
  AddLibraryCommands(program, session);
  AddAttributeCommands(evaluate, session);
  AddPerceptionCommands(evaluate, session);
}

int Report(const std::exception& error, int status) {
  Remark(Format("wherein: {}", error.what()));
  return status;
}

}  // namespace

int RunCommandLine(std::vector<std::string> arguments) {
  // A limit on file size is a full disk, to be reported like one.
  std::signal(SIGXFSZ, SIG_IGN);
  Session session;
  CLI::App program("Finds where each keyword is in a photo, then finds photos by what is where.", "wherein");
  AddCommands(program, session);
  if (!std::ranges::contains(arguments, "--help-all")) HideAdvancedOptions(program);
  if (arguments.empty()) {
    Remark(program.help());
    return kWrongUsage;
  }
  try {
    std::ranges::reverse(arguments);
    program.parse(std::move(arguments));
    EndProgress();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) Fail("cannot write the results to standard output");
    return kDone;
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? kDone : kWrongUsage;
  } catch (const UsageError& error) {
    return Report(error, kWrongUsage);
  } catch (const Cancelled&) {
    Remark("Stopped. Finished work is kept: run the same command to go on.");
    return kFailed;
  } catch (const std::exception& error) {
    return Report(error, kFailed);
  }
}

}  // namespace wherein
