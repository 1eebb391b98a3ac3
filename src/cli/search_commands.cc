#include "cli/commands.h"

namespace wherein {

void AddSearchCommands(CLI::App&, CLI::App&, Session&) {}

}  // namespace wherein
