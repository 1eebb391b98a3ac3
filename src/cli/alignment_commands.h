#pragma once

#include <optional>

#include "cli/session.h"
#include "wherein/alignment/options.h"

namespace wherein {

// Adds the variants of alignment, under advanced help. Giving any sets `options`, the rest being the defaults.
void AddAlignmentOptions(CLI::App& command, std::optional<AlignmentOptions>& options);

// The parts of AddAlignmentCommands.
void AddCorrectCommand(CLI::App& program, Session& session);
void AddWordsCommand(CLI::App& program, Session& session);

}  // namespace wherein
