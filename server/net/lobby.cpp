#include "server/net/lobby.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "server/net/player.hpp"

namespace parley::net {
namespace {

using protocol::Error;
namespace code = protocol::code;

protocol::Expected<std::string> identify(const protocol::Hello& hello, const Settings& settings) {
  if (hello.token) return Error{code::unauthorized, "this server does not know that token"};
  if (!hello.name || hello.name->empty()) {
    return Error{code::bad_message, R"(hello needs a "name" or a "token")"};
  }
  const std::size_t length = protocol::count_characters(*hello.name);
  if (length > settings.max_name_characters) {
    return Error{code::limit, fmt::format("a name may have {} characters, not {}",
                                          settings.max_name_characters, length)};
  }
  return *hello.name;
}

}  // namespace

protocol::Expected<std::shared_ptr<Player>> Lobby::admit(const protocol::Hello& hello,
                                                         Outlet& outlet) {
  if (hello.protocol != protocol::protocol_version) {
    return Error{code::unsupported_protocol,
                 fmt::format("this server speaks protocol {}, not {}", protocol::protocol_version,
                             hello.protocol)};
  }
  const auto user = identify(hello, context_.settings);
  if (!user) return user.error();
  outlet.send(encode(protocol::Welcome{
      .user = *user,
      .tasks = context_.catalog.ids(),
      .max_open_sessions = static_cast<int>(context_.settings.max_open_sessions)}));
  return *players_.insert(std::make_shared<Player>(context_, *user, outlet)).first;
}

void Lobby::remove(const std::shared_ptr<Player>& player) {
  player->leave();
  players_.erase(player);
}

void Lobby::check_deadlines() {
  const game::Time now = context_.clock();
  for (const auto& player : players_) player->check_deadlines(now);
}

void Lobby::close() {
  closed_ = true;
  for (const auto& player : players_) player->interrupt();
}

}  // namespace parley::net
