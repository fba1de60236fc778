#include "server/play/player.hpp"

#include <fmt/core.h>

#include <type_traits>
#include <utility>

#include "server/play/live_suite.hpp"

namespace parley::play {
namespace {

using protocol::Verdict;
namespace code = protocol::code;

template <class Message>
constexpr bool is_start =
    std::is_same_v<Message, protocol::Start> || std::is_same_v<Message, protocol::Join> ||
    std::is_same_v<Message, protocol::StartSuite> || std::is_same_v<Message, protocol::StartCase>;

// `visit` may remove any entry.
template <class Table, class Visit>
void for_each_open(const Table& table, const Visit& visit) {
  for (auto next = table.begin(); next != table.end();) {
    const auto [number, live] = *next;
    visit(number, *live);
    next = table.upper_bound(number);
  }
}

}  // namespace

protocol::Welcome Player::welcome() const {
  return {.user = identity_.name,
          .tasks = *known_tasks_,
          .max_open_sessions = static_cast<int>(context_.settings.max_open_sessions),
          .resume_time = context_.settings.resume_time};
}

void Player::handle(const protocol::ClientMessage& message) {
  std::visit(
      [&]<class Message>(const Message& typed) {
        if constexpr (is_start<Message>) {
          start(typed);
        } else if constexpr (requires { typed.session; }) {
          play(typed.session, message);
        } else if constexpr (requires { typed.suite; }) {
          end_suite(typed.suite);
        }
      },
      message);
}

// A move in a session that has ended gets no reply.
void Player::play(protocol::SessionNumber number, const protocol::ClientMessage& move) {
  if (const auto found = sessions_.find(number); found != sessions_.end()) {
    LiveSession& session = *found->second;
    const auto taken =
        session.take(move, session.is_hosted_by(*this, number), context_.steady_clock());
    if (!taken) refuse({taken.error(), number});
  } else if (number > highest_session_) {
    refuse(
        {{code::unknown_session, fmt::format("session {} has not been started", number)}, number});
  }
}

void Player::end_suite(protocol::SuiteNumber number) {
  if (const auto found = suites_.find(number); found != suites_.end()) {
    const std::shared_ptr<LiveSuite> suite = found->second;
    suite->close("the suite was ended before the case was finished");
  } else if (number > highest_suite_) {
    refuse({no_open_suite(number), std::nullopt, number});
  }
}

void Player::refuse(const protocol::Refusal& refusal) {
  ++context_.metrics.refused_messages;
  send(refusal);
}

void Player::answer_probe() {
  channel_.send_ack();
  const base::Time now = context_.steady_clock();
  for (const auto& [number, session] : sessions_) session->tell_time_left(*this, number, now);
}

void Player::send_held() {
  const base::Time now = context_.steady_clock();
  // The sessions take turns, so that a long input keeps no other waiting.
  for (bool has_sent = true; std::exchange(has_sent, false) && channel_.has_room();) {
    for (const auto& [number, session] : sessions_) has_sent = session->send_held(now) || has_sent;
  }
}

bool Player::wants_input() const {
  if (is_starting_) return false;
  return unfinished_writes_ == 0 || (unfinished_writes_ < context_.settings.max_open_sessions &&
                                     !context_.store.is_congested());
}

std::size_t Player::held_bytes() const {
  std::size_t sum = channel_.held_bytes();
  for (const auto& [number, session] : sessions_)
    sum += session->is_hosted_by(*this, number) ? session->held_bytes() : 0;
  for (const auto& [number, suite] : suites_) sum += suite->held_bytes();
  return sum;
}

void Player::check_deadlines(base::Time now) {
  // While the disk holds input back, a move may be waiting unread. Reads are no excuse: they are
  // short, and a client can ask for one after another.
  if (unfinished_writes_ > 0 && !wants_input()) return;
  for_each_open(sessions_, [&](protocol::SessionNumber number, LiveSession& session) {
    if (session.is_hosted_by(*this, number)) session.check_deadlines(now);
  });
  for_each_open(suites_,
                [&](protocol::SuiteNumber, LiveSuite& suite) { suite.check_deadlines(now); });
}

void Player::leave() {
  is_gone_ = true;
  const std::string message = "the connection was closed before the case was finished";
  for_each_open(suites_, [&](protocol::SuiteNumber, LiveSuite& suite) { suite.close(message); });
  stop_sessions(Verdict::abandoned, message);
}

void Player::interrupt() {
  is_gone_ = true;
  stop_sessions(Verdict::judge_error, "the server was stopped before the case was finished");
  // They get no score. The next server to start marks them as interrupted.
  suites_.clear();
}

void Player::stop_sessions(Verdict verdict, const std::string& message, const LiveSuite* suite) {
  for_each_open(sessions_, [&](protocol::SessionNumber, LiveSession& session) {
    if (suite == nullptr || session.suite() == suite)
      session.stop(verdict, message, context_.steady_clock());
  });
}

std::shared_ptr<LiveSession> Player::remove_session(protocol::SessionNumber number) {
  return std::move(sessions_.extract(number).mapped());
}

Recorder::Done Player::when_stored(Recorder::Done done) {
  ++unfinished_writes_;
  return [self = shared_from_this(), done = std::move(done)](const store::Failure& failure) {
    --self->unfinished_writes_;
    done(failure);
    self->channel_.wake();
  };
}

}  // namespace parley::play
