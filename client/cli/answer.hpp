// How a command that has done its job tells what it found.
#pragma once

#include <fmt/core.h>

#include <string>

#include "client/cli/commands.hpp"
#include "protocol/json.hpp"

namespace parley::cli {

// Prints `text`, or with --json prints `json`. Gives the exit status.
inline int print_answer(const CommonFlags& common, const protocol::Json& json,
                        const std::string& text) {
  fmt::print("{}", common.json ? protocol::dump(json) + '\n' : text);
  return exit_success;
}

}  // namespace parley::cli
