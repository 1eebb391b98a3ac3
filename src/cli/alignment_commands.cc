#include "cli/commands.h"

namespace wherein {

void AddAlignmentCommands(CLI::App&, CLI::App&, Session&) {}

}  // namespace wherein
