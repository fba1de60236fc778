#include "server/net/identity.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"

namespace parley::net {

using protocol::Error;
namespace code = protocol::code;

protocol::Expected<std::string> identify(const std::optional<std::string>& name,
                                         const std::optional<std::string>& token,
                                         const Settings& settings) {
  if (token) return Error{code::unauthorized, "this server does not know that token"};
  if (!name || name->empty()) return Error{code::bad_message, R"(give a "name" or a "token")"};
  const std::size_t length = protocol::count_characters(*name);
  if (length > settings.max_name_characters) {
    return Error{code::limit, fmt::format("a name may have {} characters, not {}",
                                          settings.max_name_characters, length)};
  }
  return *name;
}

}  // namespace parley::net
