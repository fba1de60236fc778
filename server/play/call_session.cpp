// A CallSession is a client playing one case by calls, each of which is answered at once. In
// practice, one role can be handed to another client, who joins with a short code.
#include <fmt/core.h>
#include <sodium.h>

#include <cctype>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "protocol/text.hpp"
#include "server/play/live_session.hpp"
#include "server/play/player.hpp"
#include "server/task/practice.hpp"
#include "server/task/session.hpp"

namespace parley::play {

using protocol::Error;
namespace code = protocol::code;

class CallSession final : public LiveSession, public std::enable_shared_from_this<CallSession> {
 public:
  CallSession(Origin origin, const task::Task& task, task::Match match,
              const task::Settings& options, task::Deadlines deadlines)
      : LiveSession(std::move(origin)),
        session_(task, std::move(match), options, deadlines, context().steady_clock()) {}

  void watch() override {
    LiveSession::watch();
    renderer_ = session_.make_renderer();
  }

  void hand_over(const std::string& role) {
    constexpr std::string_view distinct_letters = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
    join_code_.resize(6);
    do {
      for (char& c : join_code_) c = distinct_letters[randombytes_uniform(distinct_letters.size())];
    } while (!context().by_join_code.emplace(join_code_, shared_from_this()).second);
    partners_role_ = role;
    host().player->send(protocol::JoinCode{host().number, role, join_code_});
  }

  // The wait for her takes nothing from the time for the next move.
  void admit(const Participant& partner) {
    partner_ = partner;
    note_move(context().steady_clock());
  }

  void greet() override {
    const auto introduce = [this](const Participant& to, const Participant& other) {
      to.player->send(protocol::Joined{to.number, session_.task().manifest().id,
                                       partners_role_.value_or(""), other.player->identity().name});
    };
    if (partner_.player) {
      introduce(host(), partner_);
      introduce(partner_, host());
    }
    if (!partner_.player || is_partners_turn()) apply(session_.invocation());
  }

  protocol::Expected<> take(const protocol::ClientMessage& move, bool is_from_host,
                            base::Time now) override {
    const auto* call = std::get_if<protocol::Call>(&move);
    const auto* last = std::get_if<protocol::Return>(&move);
    if (const auto* resign = std::get_if<protocol::Resign>(&move)) {
      apply(session_.resign(resign->reason, resign->message, now));
    } else if (call == nullptr && last == nullptr) {
      return Error{code::bad_message, "this session is played by calls: send call and return"};
    } else if (is_partners_turn() == is_from_host) {
      return Error{code::conflict, "it is the other player's turn"};
    } else {
      note_move(now);
      apply(call != nullptr ? session_.call(call->function, call->args, now)
                            : session_.give_return(last->value, now));
    }
    return {};
  }

  void stop(protocol::Verdict verdict, const std::string& message, base::Time now) override {
    apply(session_.stop(verdict, message, now));
  }

  std::size_t held_bytes() const override {
    constexpr std::size_t new_session_bytes = 4096;
    return (renderer_ ? 2 : 1) * new_session_bytes + session_.grown_bytes();
  }

 private:
  bool is_partners_turn() const { return partners_role_ == session_.invocation().role; }

  bool waits_for_other_player(bool is_host) const override {
    return partner_.player && is_partners_turn() == is_host;
  }

  void apply(task::Effect effect) {
    if (std::holds_alternative<task::Ended>(effect)) return end();
    const auto& [mover, number] = is_partners_turn() ? partner_ : host();
    if (!mover) return;  // the invocation waits for whoever joins
    if (auto* invocation = std::get_if<protocol::Invocation>(&effect)) {
      mover->send(protocol::Invoke{number, std::move(*invocation)});
    } else if (const auto value = std::get<task::Reply>(effect).value) {
      mover->send(protocol::Result{number, *value});
    }
    if (!renderer_) return;
    task::Frame frame = renderer_->next_frame();
    // The whole count would tell one player how many moves the other has made.
    const int queries = partners_role_ ? session_.queries_of_turn() : session_.queries();
    mover->send(
        protocol::Progress{number, queries, frame.attainable_score, std::move(frame.drawing)});
  }

  void end() {
    if (partners_role_ && !partner_.player) context().by_join_code.erase(join_code_);
    task::SessionRecord record = session_.record();
    // The session has kept steady time, and a record has dates.
    const base::Duration length = record.ended_at - record.started_at;
    record.ended_at = context().clock();
    record.started_at = record.ended_at - length;
    finish(std::move(record), partner_);
  }

  task::Session session_;
  std::unique_ptr<task::Renderer> renderer_;  // if the client watches
  std::optional<std::string> partners_role_;
  std::string join_code_;
  Participant partner_;  // once someone has joined
};

Opened open_practice(const Participant& host, const task::Task& task,
                     const protocol::Start& start) {
  const auto options = task::read_options(task.manifest(), start.choice.options);
  if (!options) return options.error();
  auto match = task::practice_match(task, start.choice, *options);
  if (!match) return match.error();
  if (start.hand_over && find_role(task.manifest(), *start.hand_over) == nullptr) {
    return Error{code::bad_case, fmt::format("{} has no role \"{}\" to hand over", start.task,
                                             protocol::shorten(*start.hand_over, 64))};
  }
  task::Deadlines deadlines = host.player->context().settings.deadlines;
  // A joining counts as a move, of which only check_deadlines() knows.
  if (start.hand_over) deadlines.move += deadlines.session;
  auto live =
      std::make_shared<CallSession>(Origin{host}, task, std::move(*match), *options, deadlines);
  if (start.watch) live->watch();
  if (start.hand_over) live->hand_over(*start.hand_over);
  return live;
}

Opened open_suite_case(const Origin& origin, const task::Task& task, const task::SuiteCase& item,
                       const task::Settings& options) {
  if (task.has_stored_cases())
    return open_text_case(origin,
                          {&task, task.find_case(protocol::Json::parse(item.whole_case)).value()});
  return std::make_shared<CallSession>(origin, task, task::match_for(task, item, options), options,
                                       origin.host.player->context().settings.deadlines);
}

std::shared_ptr<LiveSession> join_session(const Participant& partner, std::string typed) {
  std::erase(typed, ' ');
  for (char& c : typed) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const auto waiting = partner.player->context().by_join_code.extract(typed);
  if (waiting.empty()) return nullptr;
  waiting.mapped()->admit(partner);
  return waiting.mapped();
}

}  // namespace parley::play
