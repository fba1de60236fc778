// A LiveSession is a case that a client is playing, by calls or in text, alone or in a suite. It
// ends exactly once, and its verdict is sent only after its record is stored. It belongs to the
// network thread, and is given steady time.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/play/play_context.hpp"
#include "server/task/record.hpp"
#include "server/task/task.hpp"

namespace parley::play {

class LiveSuite;
class Player;

// A player, and its own number for a session.
struct Participant {
  std::shared_ptr<Player> player;
  protocol::SessionNumber number = 0;
};

// Who has started a session, and as which case of a suite, if of any.
struct Origin {
  Participant host;
  std::shared_ptr<LiveSuite> suite;
  std::optional<protocol::Place> place;
};

class LiveSession {
 public:
  explicit LiveSession(Origin origin);
  LiveSession(const LiveSession&) = delete;
  LiveSession& operator=(const LiveSession&) = delete;
  virtual ~LiveSession();

  const LiveSuite* suite() const { return origin_.suite.get(); }
  bool is_hosted_by(const Player& player, protocol::SessionNumber number) const {
    return host().player.get() == &player && host().number == number;
  }

  // A person is to see how it goes.
  virtual void watch() { is_watched_ = true; }
  // Tells nothing of a session that is not watched.
  void tell_time_left(Player& player, protocol::SessionNumber number, base::Time now) const;

  // The host, or later a partner, has opened it.
  virtual void greet() {}
  // A refusal changes nothing.
  virtual protocol::Expected<> take(const protocol::ClientMessage& move, bool is_from_host,
                                    base::Time now) = 0;
  // It then ends, at once or soon, with this verdict unless it has one already.
  virtual void stop(protocol::Verdict verdict, const std::string& message, base::Time now) = 0;
  void check_deadlines(base::Time now);
  // Sends the next message that awaits room in the channel. False if there is none.
  virtual bool send_held(base::Time /*now*/) { return false; }
  virtual std::size_t held_bytes() const = 0;

 protected:
  const Participant& host() const { return origin_.host; }
  PlayContext& context() const;
  void note_move(base::Time now) { last_move_at_ = now; }
  virtual bool waits_for_other_player(bool /*is_host*/) const { return false; }
  // Takes it from its players, stores the record, and then tells them and its suite. That may
  // destroy it, so the caller must touch it no more.
  void finish(task::SessionRecord record, const Participant& partner = {});

 private:
  Origin origin_;
  base::Time started_at_;
  base::Time last_move_at_;
  bool is_watched_ = false;
};

// A case that is played in text.
struct TextCase {
  const task::Task* task = nullptr;
  const task::Case* stored = nullptr;
  std::string own_input;  // if it is not stored
};

using Opened = protocol::Expected<std::shared_ptr<LiveSession>>;

// A case of a task whose cases are drawn or given, which is played by calls.
Opened open_practice(const Participant& host, const task::Task& task, const protocol::Start& start);
// It takes a thread and a sandbox, and so has limits of its own.
Opened open_text_case(const Origin& origin, const TextCase& chosen);
Opened open_suite_case(const Origin& origin, const task::Task& task, const task::SuiteCase& item,
                       const task::Settings& options);
// A code works once, in any letter case. Null if no session waits for this one.
std::shared_ptr<LiveSession> join_session(const Participant& partner, std::string typed);

}  // namespace parley::play
