// `parley-server season`. Each command only reads, and throws with a message for the operator.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

namespace parley::cli {

// `with_data` gives a command the flag that sets `data`.
void add_season_commands(CLI::App& app, const std::string& data,
                         const std::function<void(CLI::App&)>& with_data);

}  // namespace parley::cli
