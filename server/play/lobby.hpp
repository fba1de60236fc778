// The Lobby admits players and keeps them all in view, so that one timer serves every deadline. A
// player who can resume is kept for a while after its connection is cut, and its deadlines run on.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/service.hpp"
#include "server/play/player.hpp"

namespace parley::play {

class Lobby final : public net::Service {
 public:
  explicit Lobby(PlayContext context) : context_(std::move(context)) {}

  const PlayContext& context() const { return context_; }
  bool is_closed() const { return is_closed_; }

  protocol::Expected<std::shared_ptr<Player>> admit(Visitor visitor, bool is_resumable);
  protocol::Expected<std::shared_ptr<Player>> find_resumable(const std::string& key) const;
  // What the player had open is abandoned, unless it was cut off and resumes in time.
  void disconnect(const std::shared_ptr<Player>& player, bool is_cut);
  void end_absence(const std::shared_ptr<Player>& player) {
    absences_.remove_if([&](const Absence& away) { return away.player == player; });
  }

  std::shared_ptr<net::Conversation> open(net::Peer& peer) override;  // in conversation.cpp
  void check_deadlines() override;
  void list_memory(std::vector<net::MemoryUsage>& usages) override;
  void close() override;
  bool is_idle() const override {
    return context_.metrics.open_sessions == 0 && context_.recorder.is_idle();
  }

 private:
  struct Absence {
    std::shared_ptr<Player> player;
    base::Time since;
  };

  bool is_swamped() const;
  void remove(const std::shared_ptr<Player>& player);
  void give_up(std::list<Absence>::iterator absence);

  PlayContext context_;
  std::set<std::shared_ptr<Player>> players_;
  std::map<std::string_view, std::shared_ptr<Player>> by_resume_key_;  // the player holds its key
  Player::TaskIds latest_tasks_;  // most players know the same, and share the list
  std::list<Absence> absences_;   // the longest first
  bool is_closed_ = false;
};

}  // namespace parley::play
