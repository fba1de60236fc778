#include "client/cli/common.hpp"

#include <pwd.h>
#include <unistd.h>

namespace parley::cli {

sdk::Server server_of(const CommonFlags& flags) {
  const auto address = sdk::parse_address(flags.server);
  if (!address) throw sdk::Failure(address.error());
  return {*address, flags.ca_file, std::chrono::seconds(flags.timeout_seconds)};
}

sdk::Identity identity_of(const CommonFlags& flags) {
  if (flags.name) return {.name = flags.name};
  // A container's user may have no name.
  const passwd* user = ::getpwuid(::getuid());
  return {.name = user != nullptr ? user->pw_name : "guest"};
}

}  // namespace parley::cli
