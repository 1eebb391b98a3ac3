#pragma once

#include "wherein/perception/options.h"

namespace CLI {
class App;
}

namespace wherein {

void AddPerceptionOptions(CLI::App& command, PerceptionOptions& options);

}  // namespace wherein
