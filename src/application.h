#pragma once

namespace app {

/// Runs the subcommand or the window that the arguments ask for, and returns the exit status.
int run(int argc, char** argv);

} // namespace app
