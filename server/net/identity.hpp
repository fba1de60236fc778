// Who a client is, by the name or the token that it gives.
#pragma once

#include <optional>
#include <string>

#include "protocol/expected.hpp"
#include "server/net/settings.hpp"

namespace parley::net {

protocol::Expected<std::string> identify(const std::optional<std::string>& name,
                                         const std::optional<std::string>& token,
                                         const Settings& settings);

}  // namespace parley::net
