#include "cli/commands.h"

namespace wherein {

void AddLibraryCommands(CLI::App&, Session&) {}

}  // namespace wherein
