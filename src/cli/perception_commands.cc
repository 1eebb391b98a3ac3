#include "cli/commands.h"

namespace wherein {

void AddPerceptionCommands(CLI::App&, Session&) {}

}  // namespace wherein
