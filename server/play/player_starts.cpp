// How a player opens sessions and suites, and the limits on them.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/contest/disclosure.hpp"
#include "server/contest/new_attempt.hpp"
#include "server/contest/practice_cases.hpp"
#include "server/net/faults.hpp"
#include "server/play/live_suite.hpp"
#include "server/play/player.hpp"
#include "server/task/practice.hpp"

namespace parley::play {
namespace {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

constexpr std::size_t max_open_suites = 4;
constexpr int max_wrong_codes = 20;

// The rule of both sessions and suites: numbers only rise, and few are open at once.
Expected<> check_new(const char* what, std::int64_t number, std::int64_t highest,
                     std::size_t open_count, std::size_t max_open) {
  if (number <= highest) {
    return Error{code::bad_message,
                 fmt::format("a new {} needs a number above {}, not {}", what, highest, number)};
  }
  if (open_count < max_open) return {};
  return Error{
      code::limit,
      fmt::format("a connection may have {} open {}s; finish one of them first", max_open, what)};
}

Expected<TextCase> choose_case(const contest::Audience& audience, const task::Catalog& catalog,
                               const protocol::Start& start) {
  const auto found = contest::find_known_task(audience, catalog, start.task);
  if (!found) return found.error();
  const task::Task& task = **found;
  if (const auto allowed = contest::check_remote_play(task); !allowed) return allowed.error();
  if (const auto options = task::read_options(task.manifest(), start.choice.options); !options)
    return options.error();
  if (start.hand_over) return Error{code::bad_case, "a problem package has no role to hand over"};
  if (start.choice.whole_case.contains("generate"))
    return Error{code::bad_case, "generated cases are only for uploads"};
  const auto chosen = contest::chosen_case(audience, catalog, task, start.choice);
  if (!chosen) return chosen.error();
  if (chosen->contains("input")) return TextCase{&task, nullptr, chosen->at("input")};
  return TextCase{&task, task.find_case(*chosen).value()};
}

}  // namespace

template <class T>
void Player::read(std::function<Expected<T>(store::Database&)> work,
                  std::function<void(Expected<T>)> done) {
  is_starting_ = true;
  context_.recorder.read<T>(
      identity_.address, std::move(work),
      [this, self = shared_from_this(), done = std::move(done)](Expected<T> found) {
        is_starting_ = false;
        channel_.wake();
        if (!is_gone_ && !net::run_contained([&] { done(std::move(found)); })) channel_.drop();
      });
}

void Player::open_session(protocol::SessionNumber number,
                          const std::function<Opened(const Participant&)>& make) {
  const auto allowed = check_new("session", number, highest_session_, sessions_.size(),
                                 context_.settings.max_open_sessions);
  if (!allowed) return refuse({allowed.error(), number});
  const Opened session = make({shared_from_this(), number});
  if (!session) return refuse({session.error(), number});
  highest_session_ = number;
  sessions_.emplace(number, *session);
  (*session)->greet();
}

// A drawn case gives nothing away. Only the store knows the other tasks, and their contests.
void Player::start(const protocol::Start& message) {
  const auto found = context_.catalog.find(message.task);
  if (found && !(*found)->has_stored_cases()) {
    return open_session(message.session, [&](const Participant& host) {
      return open_practice(host, **found, message);
    });
  }
  read<TextCase>(
      [this, message](store::Database& database) -> Expected<TextCase> {
        const auto who = accounts::refreshed(database, identity_);
        if (!who) return who.error();
        return choose_case({database, who->account, context_.clock()}, context_.catalog, message);
      },
      [this, number = message.session,
       is_watched = message.watch](const Expected<TextCase>& chosen) {
        open_session(number, [&](const Participant& host) -> Opened {
          if (!chosen) return chosen.error();
          Opened session = open_text_case({host}, *chosen);
          if (session && is_watched) (*session)->watch();
          return session;
        });
      });
}

void Player::start(const protocol::Join& message) {
  open_session(message.session, [&](const Participant& partner) -> Opened {
    if (wrong_codes_ >= max_wrong_codes)
      return Error{code::limit,
                   fmt::format("this connection has tried {} wrong codes", wrong_codes_)};
    if (auto session = join_session(partner, message.code)) return session;
    ++wrong_codes_;
    return Error{code::not_found,
                 "no game is waiting for this code; check it, or ask for a new one"};
  });
}

void Player::start(const protocol::StartCase& message) {
  const auto found = suites_.find(message.suite);
  if (found == suites_.end() || !found->second->is_open())
    return refuse({no_open_suite(message.suite), message.session});
  const std::shared_ptr<LiveSuite> suite = found->second;
  const auto make = [suite, index = static_cast<std::size_t>(message.index)](
                        const Participant& host) { return suite->start_case(host, index); };
  if (!suite->task().has_stored_cases()) return open_session(message.session, make);
  read<void>(
      [this, suite](store::Database& database) -> Expected<> {
        const task::Task& task = suite->task();
        if (contest::practice_of(database, task, context_.clock()) !=
                contest::Practice::samples_only ||
            suite->places().size() <= task.suite_of(true).size()) {
          return {};
        }
        return Error{code::forbidden,
                     "a contest has taken up this task, so its secret cases are closed"};
      },
      [this, suite, make, number = message.session](const Expected<>& allowed) {
        if (allowed) return open_session(number, make);
        refuse({allowed.error(), number});
        if (allowed.error().code == code::forbidden) suite->close(allowed.error().message);
      });
}

void Player::start(const protocol::StartSuite& message) {
  const protocol::SuiteNumber number = message.suite;
  const auto open_count =
      std::ranges::count_if(suites_, [](const auto& entry) { return entry.second->is_open(); });
  const auto allowed = check_new("suite", number, highest_suite_,
                                 static_cast<std::size_t>(open_count), max_open_suites);
  if (!allowed) return refuse({allowed.error(), std::nullopt, number});
  const contest::AttemptRequest request{message.task,
                                        protocol::Trust::remote,
                                        message.contest,
                                        {.seed = message.seed, .options = message.options}};
  read<LiveSuite::Plan>(
      [this, request](store::Database& database) -> Expected<LiveSuite::Plan> {
        const auto who = accounts::refreshed(database, identity_);
        if (!who) return who.error();
        const auto made =
            contest::new_attempt(database, context_.catalog, *who, request, context_.clock());
        if (!made) return made.error();
        return LiveSuite::Plan{*made, contest::suite_for(database, *made->task, made->attempt)};
      },
      [this, number](Expected<LiveSuite::Plan> plan) {
        if (!plan) return refuse({plan.error(), std::nullopt, number});
        open_suite(number,
                   std::make_shared<LiveSuite>(shared_from_this(), number, std::move(*plan)));
      });
}

// The attempt is stored before any of it is revealed.
void Player::open_suite(protocol::SuiteNumber number, const std::shared_ptr<LiveSuite>& suite) {
  is_starting_ = true;
  suites_.emplace(number, suite);
  const auto added = std::make_shared<Expected<>>();
  context_.recorder.write(
      [this, attempt = suite->attempt(), added](store::Database& database) {
        *added = contest::check_attempt(database, identity_, attempt);
        if (*added) store::add_attempt(database, attempt);
      },
      when_stored([this, number, suite, added](const store::Failure& failure) {
        is_starting_ = false;
        if (failure || !*added) {
          remove_suite(number);
          return refuse({failure ? not_stored() : added->error(), std::nullopt, number});
        }
        highest_suite_ = number;
        send(protocol::SuiteStarted{number, suite->attempt().id, suite->attempt().seed,
                                    suite->places()});
      }));
}

}  // namespace parley::play
