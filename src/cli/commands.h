#pragma once

#include "cli/commandline.h"

namespace app {

/// Runs a subcommand. Values go to standard output, and problems to standard error.
ExitStatus runCommand(const CommandLine& line);

} // namespace app
