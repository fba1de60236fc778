// What the flags that every command takes mean.
#pragma once

#include "client/cli/commands.hpp"
#include "client/sdk/client.hpp"

namespace parley::cli {

sdk::Server server_of(const CommonFlags& flags);
sdk::Identity identity_of(const CommonFlags& flags);

}  // namespace parley::cli
