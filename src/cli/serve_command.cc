#include "cli/commands.h"

namespace wherein {

void AddServeCommand(CLI::App&, Session&) {}

}  // namespace wherein
