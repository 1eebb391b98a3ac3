#pragma once

#include "cli/session.h"

namespace wherein {

// Each adds its commands to the program, and its experiments to `evaluate`.
void AddIndexCommand(CLI::App& program, Session& session);
void AddLibraryCommands(CLI::App& program, Session& session);
void AddSearchCommands(CLI::App& program, CLI::App& evaluate, Session& session);
void AddPaperCommands(CLI::App& program, CLI::App& evaluate, Session& session);
void AddExchangeCommands(CLI::App& program, Session& session);
void AddAlignmentCommands(CLI::App& program, CLI::App& evaluate, Session& session);
void AddAttributeCommands(CLI::App& evaluate, Session& session);
void AddPerceptionCommands(CLI::App& evaluate, Session& session);
void AddServeCommand(CLI::App& program, Session& session);

}  // namespace wherein
