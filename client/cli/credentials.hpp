// Decides which server a command talks to, and with whose token. A token is only ever paired with
// the server that gave it, or that the user named beside it.
#pragma once

#include <cstdint>
#include <functional>

#include "client/cli/commands.hpp"

namespace parley::cli {

// What a command does when no server is named.
enum class Fallback : std::uint8_t { offline, latest_login };

// Completes `common` and runs `command`. A refusal for want of a login is given its remedy.
int with_credentials(CommonFlags& common, Fallback fallback, const std::function<int()>& command);

}  // namespace parley::cli
