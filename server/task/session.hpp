// A Session wraps a game with what all tasks share: checking and counting calls, deadlines, the
// transcript and the verdict. Events go in with the time, and an effect comes out. It ends exactly
// once, and ignores every event after that.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "server/base/clock.hpp"
#include "server/task/record.hpp"
#include "server/task/task.hpp"
#include "server/task/transcript.hpp"

namespace parley::task {

// The defaults suit a person who plays by hand.
struct Deadlines {
  base::Duration move = std::chrono::minutes(10);
  base::Duration session = std::chrono::hours(2);
};

// In words, if one has passed.
std::optional<std::string> missed_deadline(const Deadlines& deadlines, base::Time started_at,
                                           base::Time last_move_at, base::Time now);

// What a record keeps of the message with which a client reports its own failure.
std::string reported_message(const std::string& message);

struct Ended {};

// What to tell the contestant. A Reply with no value means nothing at all.
using Effect = std::variant<Reply, protocol::Invocation, Ended>;

class Session {
 public:
  Session(const Task& task, Match match, const Settings& options, Deadlines deadlines,
          base::Time now);

  // The function that the contestant is to run now.
  const protocol::Invocation& invocation() const { return invocation_; }

  Effect call(const std::string& function, std::span<const protocol::Argument> args,
              base::Time now);
  Effect give_return(const std::optional<protocol::Argument>& value, base::Time now);
  // A failure that the client reports.
  Effect resign(Verdict reason, const std::string& message, base::Time now);
  // A failure that the server saw itself.
  Effect stop(Verdict verdict, std::string message, base::Time now);
  // Ends the session if a deadline has passed.
  Effect check_deadlines(base::Time now);

  const Task& task() const { return *task_; }
  int queries() const;
  int queries_of_turn() const { return queries() - queries_before_turn_; }
  // It must not outlive the session.
  std::unique_ptr<Renderer> make_renderer() const { return match_.make_renderer(); }
  bool has_ended() const { return outcome_.has_value(); }
  // The memory that has grown with its moves.
  std::size_t grown_bytes() const { return transcript_.held_bytes() + match_.game->grown_bytes(); }

  // Of a session that has ended. It has no id, user or place yet.
  SessionRecord record() const;

 private:
  // Runs one move, unless the session is over or the move is late.
  template <class Move>
  Effect play(base::Time now, Move move);
  Effect make_call(const std::string& function, std::span<const protocol::Argument> args);
  Effect make_return(const std::optional<protocol::Argument>& value);
  Effect begin_turn(Turn turn);
  Effect end(Outcome outcome);
  Effect end_by_call(const std::string& function, Outcome outcome);

  const Task* task_;
  Match match_;
  std::string options_json_;
  Deadlines deadlines_;
  base::Time started_at_;
  base::Time last_event_at_;
  const protocol::Role* role_ = nullptr;
  protocol::Invocation invocation_;
  std::map<std::string, int> calls_;
  int queries_before_turn_ = 0;
  Transcript transcript_;
  std::optional<Outcome> outcome_;
  bool reported_by_client_ = false;
};

}  // namespace parley::task
