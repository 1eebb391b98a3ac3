#pragma once

#include "cli/session.h"

namespace wherein {

void AddShowCommand(CLI::App& program, Session& session);
void AddDemoCommand(CLI::App& program, Session& session);

}  // namespace wherein
