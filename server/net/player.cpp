// A player's sessions. Its suites are in player_suites.cpp.
#include "server/net/player.hpp"

#include <fmt/core.h>

#include "server/contest/disclosure.hpp"
#include "server/game/practice.hpp"

namespace parley::net {

using protocol::Error;
using protocol::Expected;
using protocol::Verdict;
namespace code = protocol::code;

Player::Player(const PlayContext& context, Identity identity, Outlet& outlet)
    : context_(context), identity_(std::move(identity)), outlet_(&outlet) {}

void Player::handle(const protocol::Start& start) { open(start.session, practice_session(start)); }

void Player::handle(const protocol::Call& call) {
  if (game::Session* session = find_session(call.session)) {
    apply(call.session, session->call(call.function, call.args, context_.clock()));
  }
}

void Player::handle(const protocol::Return& message) {
  if (game::Session* session = find_session(message.session)) {
    apply(message.session, session->give_return(message.value, context_.clock()));
  }
}

void Player::handle(const protocol::Resign& resign) {
  if (game::Session* session = find_session(resign.session)) {
    apply(resign.session, session->resign(resign.reason, resign.message, context_.clock()));
  }
}

bool Player::wants_input() const {
  if (unfinished_writes_ == 0) return true;
  return !is_starting_suite_ && unfinished_writes_ < context_.settings.max_open_sessions &&
         !context_.recorder.is_congested();
}

void Player::check_deadlines(game::Time now) {
  // While input is held back, a move may be waiting unread.
  if (!wants_input()) return;
  for (auto next = sessions_.begin(); next != sessions_.end();) {
    auto& [number, live] = *next++;
    apply(number, live.session.check_deadlines(now));
  }
  close_suites_that_are_due(now);
}

void Player::leave() {
  outlet_ = nullptr;
  const std::string message = "the connection was closed before the case was finished";
  for (auto next = suites_.begin(); next != suites_.end();) close_suite(next++->first, message);
  stop_sessions(std::nullopt, Verdict::abandoned, message);
}

void Player::interrupt() {
  stop_sessions(std::nullopt, Verdict::judge_error,
                "the server was stopped before the case was finished");
  // They get no score. The next server to start marks them as interrupted.
  suites_.clear();
}

Expected<> Player::check_new_session(SessionNumber number) const {
  if (number <= highest_session_) {
    return Error{code::bad_message, fmt::format("a new session needs a number above {}, not {}",
                                                highest_session_, number)};
  }
  if (sessions_.size() >= context_.settings.max_open_sessions) {
    return Error{code::limit,
                 fmt::format("a connection may have {} open sessions; finish one of them first",
                             context_.settings.max_open_sessions)};
  }
  return {};
}

Expected<Player::LiveSession> Player::practice_session(const protocol::Start& start) const {
  if (const auto allowed = check_new_session(start.session); !allowed) return allowed.error();
  const auto task = context_.catalog.find(start.task);
  if (!task) return task.error();
  auto options = game::read_options((*task)->manifest(), start.choice.options);
  if (!options) return options.error();
  auto match = game::practice_match(**task, start.choice, *options);
  if (!match) return match.error();
  return LiveSession{game::Session(**task, std::move(*match), std::move(*options),
                                   context_.settings.deadlines, context_.clock())};
}

void Player::open(SessionNumber number, Expected<LiveSession> live) {
  if (!live) return refuse(live.error(), number);
  highest_session_ = number;
  ++context_.metrics.open_sessions;
  const auto added = sessions_.emplace(number, std::move(*live)).first;
  apply(number, added->second.session.invocation());
}

game::Session* Player::find_session(SessionNumber number) {
  const auto found = sessions_.find(number);
  if (found != sessions_.end()) return &found->second.session;
  if (number > highest_session_) {
    refuse({code::unknown_session, fmt::format("session {} has not been started", number)}, number);
  }
  return nullptr;
}

void Player::apply(SessionNumber number, game::Effect effect) {
  if (const auto* reply = std::get_if<game::Reply>(&effect)) {
    if (reply->value) send(protocol::Result{number, *reply->value});
  } else if (auto* invocation = std::get_if<protocol::Invocation>(&effect)) {
    send(protocol::Invoke{number, std::move(*invocation)});
  } else {
    store_session(number);
  }
}

void Player::store_session(SessionNumber number) {
  const auto node = sessions_.extract(number);
  const LiveSession& live = node.mapped();
  --context_.metrics.open_sessions;

  game::SessionRecord record = live.session.record();
  record.result.id = game::fresh_id();
  record.result.place = live.place;
  record.user = identity_.name;
  record.by_account = identity_.account.has_value();
  if (live.suite != 0) {
    record.attempt = suites_.at(live.suite).attempt().id;
    record.contest = suites_.at(live.suite).attempt().contest;
  }

  auto announce = [this, number, suite = live.suite, is_ranked = !record.contest.empty(),
                   result = record.result](const store::Failure& failure) {
    if (failure) {
      refuse(not_stored(), number);
    } else {
      send(protocol::SessionEnded{number, is_ranked ? contest::seal(result) : result});
    }
    if (const auto found = suites_.find(suite); found != suites_.end()) {
      found->second.end_case(failure ? std::nullopt : std::optional(result), context_.clock());
      store_suite_if_finished(suite);
    }
  };
  context_.recorder.add_session(std::move(record), when_stored(std::move(announce)));
}

void Player::stop_sessions(std::optional<SuiteNumber> suite, Verdict verdict,
                           const std::string& message) {
  for (auto next = sessions_.begin(); next != sessions_.end();) {
    auto& [number, live] = *next++;
    if (suite && live.suite != *suite) continue;
    apply(number, live.session.stop(verdict, message, context_.clock()));
  }
}

Recorder::Done Player::when_stored(Recorder::Done done) {
  ++unfinished_writes_;
  return [self = shared_from_this(), done = std::move(done)](const store::Failure& failure) {
    --self->unfinished_writes_;
    done(failure);
    if (self->outlet_ != nullptr) self->outlet_->wake();
  };
}

void Player::send(const protocol::ServerMessage& message) {
  if (outlet_ != nullptr) outlet_->send(encode(message));
}

void Player::refuse(Error error, std::optional<SessionNumber> session,
                    std::optional<SuiteNumber> suite) {
  ++context_.metrics.refused_messages;
  send(protocol::Refusal{std::move(error), session, suite});
}

}  // namespace parley::net
