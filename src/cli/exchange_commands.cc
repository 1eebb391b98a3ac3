#include "cli/commands.h"

namespace wherein {

void AddExchangeCommands(CLI::App&, Session&) {}

}  // namespace wherein
