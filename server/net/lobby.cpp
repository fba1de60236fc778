#include "server/net/lobby.hpp"

#include <fmt/core.h>

#include "server/net/identity.hpp"
#include "server/net/player.hpp"
#include "server/net/seat.hpp"

namespace parley::net {

using protocol::Error;
namespace code = protocol::code;

protocol::Expected<Admission> Lobby::admit(const protocol::Hello& hello, Outlet& outlet) {
  if (hello.protocol != protocol::protocol_version) {
    return Error{code::unsupported_protocol,
                 fmt::format("this server speaks protocol {}, not {}", protocol::protocol_version,
                             hello.protocol)};
  }
  if (hello.resume_key) return readmit(*hello.resume_key, hello.received, outlet);
  const Settings& settings = context_.settings;
  const auto user = context_.store.read([&](store::Database& database) {
    return identify(database, hello.name, hello.token, settings);
  });
  if (!user) return user.error();
  const protocol::Welcome welcome{
      .user = user->name,
      .tasks = context_.catalog.ids(),
      .max_open_sessions = static_cast<int>(settings.max_open_sessions),
      .resume_time = std::chrono::ceil<std::chrono::milliseconds>(settings.resume_time)};
  if (!hello.resumable) {
    outlet.send(encode(protocol::ServerMessage(welcome)));
    return Admission{*players_.insert(std::make_shared<Player>(context_, *user, outlet)).first};
  }
  const auto seat = std::make_shared<Seat>(welcome, settings.max_unacked_bytes);
  const auto player = *players_.insert(std::make_shared<Player>(context_, *user, *seat)).first;
  seated_.emplace(seat->key(), Admission{player, seat});
  return readmit(seat->key(), 0, outlet);
}

protocol::Expected<Admission> Lobby::readmit(const std::string& key, std::int64_t received,
                                             Outlet& outlet) {
  const auto found = seated_.find(key);
  if (found == seated_.end()) {
    return Error{code::cannot_resume,
                 "the server has restarted or has stopped waiting, so play again"};
  }
  const Admission& admission = found->second;
  if (const auto given = admission.seat->give_to(outlet, received); !given) return given.error();
  absences_.remove_if([&](const Absence& away) { return away.admission.seat == admission.seat; });
  return admission;
}

void Lobby::remove(const Admission& admission) {
  admission.player->leave();
  players_.erase(admission.player);
  if (admission.seat) seated_.erase(admission.seat->key());
}

void Lobby::await_return(const Admission& admission) {
  if (!admission.seat) return remove(admission);
  admission.seat->vacate();
  absences_.push_back({admission, context_.clock()});
  if (absences_.size() > context_.settings.max_absent_clients) give_up_longest_absence();
}

void Lobby::give_up_longest_absence() {
  remove(absences_.front().admission);
  absences_.pop_front();
}

void Lobby::check_deadlines() {
  context_.recorder.retry();
  const game::Time now = context_.clock();
  for (const auto& player : players_) player->check_deadlines(now);
  while (!absences_.empty() && now - absences_.front().since >= context_.settings.resume_time) {
    give_up_longest_absence();
  }
}

void Lobby::close() {
  closed_ = true;
  for (const auto& player : players_) player->interrupt();
}

}  // namespace parley::net
