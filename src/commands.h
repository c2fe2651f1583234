#pragma once

#include "commandline.h"
#include "documentfile.h"
#include "messages.h"

namespace app {

/// Runs a subcommand. Values go to standard output, and problems to standard error.
ExitStatus runCommand(const CommandLine& line, const ReadOptions& options);

} // namespace app
