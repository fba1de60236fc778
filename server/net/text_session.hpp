// A TextSession is a client playing one case of a package. The validator runs in the sandbox,
// driven by a thread of this object's own, and the client is its Party. The functions are for the
// network thread, and none of them waits.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "protocol/server_messages.hpp"
#include "server/game/session.hpp"
#include "server/judge/workshop.hpp"

namespace parley::net {

class RemoteParty;

class TextSession {
 public:
  // Both are called on the session's thread. `on_end` is called once, and last.
  struct Events {
    std::function<void(protocol::ServerMessage)> send;
    std::function<void(game::SessionRecord)> on_end;
  };

  TextSession(protocol::SessionNumber number, std::string owner, judge::Workshop& workshop,
              const package::PackageTask& task, const package::Case& item, game::Time now,
              Events events);
  ~TextSession();

  // On all connections together.
  static std::size_t count();
  static std::size_t count_of(const std::string& owner);

  // All that the client has sent, which the validator may not have read.
  std::size_t output_bytes() const { return output_bytes_; }

  void take(const protocol::Output& output, game::Time now);
  void take(const protocol::Exit& exit, game::Time now);
  // The move deadline runs from the latest message, of either side.
  void note_message(game::Time now) { last_move_at_ = now; }
  // It then ends soon, with this verdict unless it has one already.
  void stop(protocol::Verdict verdict, const std::string& message,
            bool is_the_clients_word = false);
  void check_deadlines(const game::Deadlines& deadlines, game::Time now);

 private:
  std::string owner_;
  std::size_t output_bytes_ = 0;
  std::unique_ptr<RemoteParty> party_;
  game::Time started_at_;
  game::Time last_move_at_;
  std::jthread thread_;
};

}  // namespace parley::net
