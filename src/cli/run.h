#pragma once

#include <string>
#include <vector>

namespace wherein {

// Runs `wherein ARGUMENTS`. Returns the exit status: 0 done, 1 failed, 2 wrong usage.
int RunCommandLine(std::vector<std::string> arguments);

}  // namespace wherein
