// How a command reads a data folder: in one snapshot, and at the time that its contests go by.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <string>

#include "server/contest/disclosure.hpp"

namespace parley::cli {

void add_clock_file(CLI::App& command, std::string& clock_file);

// The audience is an organiser, or else a spectator.
void read_folder(const std::string& data, const std::string& clock_file, bool as_spectator,
                 const std::function<void(const contest::Audience&, const task::Catalog&)>& show);

}  // namespace parley::cli
