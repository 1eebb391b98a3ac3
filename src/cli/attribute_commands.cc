#include "cli/commands.h"

namespace wherein {

void AddAttributeCommands(CLI::App&, Session&) {}

}  // namespace wherein
