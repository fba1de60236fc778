#include "server/play/lobby.hpp"

#include <algorithm>
#include <string_view>

#include "server/base/random.hpp"
#include "server/net/faults.hpp"

namespace parley::play {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

Expected<std::shared_ptr<Player>> Lobby::admit(Visitor visitor, bool is_resumable) {
  if (!visitor.identity.account && is_swamped())
    return Error{code::limit, "the server's disk is behind with guests' records; try again soon"};
  if (auto ids = visitor.known_tasks.ids(); !latest_tasks_ || ids != *latest_tasks_)
    latest_tasks_ = std::make_shared<std::vector<std::string>>(std::move(ids));
  constexpr std::size_t key_bytes = 16;
  Channel channel(is_resumable ? std::optional(base::fresh_id(key_bytes)) : std::nullopt,
                  context_.settings.max_unacked_bytes);
  auto player = std::make_shared<Player>(context_, std::move(visitor.identity), latest_tasks_,
                                         std::move(channel));
  players_.insert(player);
  if (const auto& key = player->channel().resume_key()) by_resume_key_.emplace(*key, player);
  return player;
}

// Back-pressure holds each connection to about one write more than a congested store wants. It has
// no hold on a client that leaves with its sessions open, and comes back as a new one.
bool Lobby::is_swamped() const {
  return context_.store.is_congested() &&
         static_cast<std::size_t>(context_.store.waiting_writes()) >
             2 * context_.net_settings.max_connections;
}

Expected<std::shared_ptr<Player>> Lobby::find_resumable(const std::string& key) const {
  if (const auto found = by_resume_key_.find(key); found != by_resume_key_.end())
    return found->second;
  return Error{code::cannot_resume,
               "the server has restarted or has stopped waiting, so play again"};
}

void Lobby::disconnect(const std::shared_ptr<Player>& player, bool is_cut) {
  player->channel().detach();
  if (!is_cut || !player->channel().resume_key()) return remove(player);
  absences_.push_back({player, context_.steady_clock()});
  if (absences_.size() <= context_.settings.max_absent_clients) return;
  // The longest away of the address that has the most, so that a flood pushes out its own.
  std::map<std::string_view, int> counts;
  for (const Absence& away : absences_) ++counts[away.player->identity().address];
  give_up(std::ranges::max_element(
      absences_, {}, [&](const Absence& away) { return counts[away.player->identity().address]; }));
}

void Lobby::remove(const std::shared_ptr<Player>& player) {
  net::run_contained([&] { player->leave(); });
  if (const auto& key = player->channel().resume_key()) by_resume_key_.erase(*key);
  players_.erase(player);
}

void Lobby::give_up(std::list<Absence>::iterator absence) {
  remove(absence->player);
  absences_.erase(absence);
}

void Lobby::list_memory(std::vector<net::MemoryUsage>& usages) {
  for (auto away = absences_.begin(); away != absences_.end(); ++away) {
    usages.push_back({away->player->identity().address, away->player->held_bytes(),
                      [this, away] { give_up(away); }});
  }
}

void Lobby::check_deadlines() {
  // A write that began after a stopping server was found idle would outlive the recorder.
  if (!is_closed_) net::run_contained([&] { context_.recorder.retry(); });
  const base::Time now = context_.steady_clock();
  for (const auto& player : players_) net::run_contained([&] { player->check_deadlines(now); });
  while (!absences_.empty() && now - absences_.front().since >= context_.settings.resume_time)
    give_up(absences_.begin());
}

void Lobby::close() {
  is_closed_ = true;
  for (const auto& player : players_) net::run_contained([&] { player->interrupt(); });
}

}  // namespace parley::play
