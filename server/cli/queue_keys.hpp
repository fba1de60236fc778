#pragma once

#include <CLI/CLI.hpp>

namespace parley::cli {

// Adds the command `queue-keys`.
void add_queue_keys_command(CLI::App& app);

}  // namespace parley::cli
