// A player's suites.
#include <fmt/core.h>

#include "server/game/practice.hpp"
#include "server/net/player.hpp"

namespace parley::net {
namespace {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

constexpr std::size_t max_open_suites = 4;

Error no_open_suite(protocol::SuiteNumber number) {
  return {code::unknown_suite, fmt::format("suite {} is not open", number)};
}

}  // namespace

void Player::handle(const protocol::StartSuite& start) {
  auto suite = practice_suite(start);
  if (!suite) return refuse(suite.error(), std::nullopt, start.suite);

  is_starting_suite_ = true;
  const store::Attempt attempt = suite->attempt();
  const SuiteNumber number = start.suite;
  protocol::SuiteStarted started{number, attempt.id, attempt.seed, suite->places()};
  suites_.emplace(number, std::move(*suite));
  context_.recorder.write(
      [attempt](store::Database& database) { store::add_attempt(database, attempt); },
      when_stored([this, number, started = std::move(started)](const store::Failure& failure) {
        is_starting_suite_ = false;
        if (failure) {
          suites_.erase(number);
          return refuse(not_stored(), std::nullopt, number);
        }
        highest_suite_ = number;
        send(started);
      }));
}

void Player::handle(const protocol::StartCase& start) { open(start.session, suite_session(start)); }

void Player::handle(const protocol::EndSuite& end) {
  if (end.suite > highest_suite_) return refuse(no_open_suite(end.suite), std::nullopt, end.suite);
  close_suite(end.suite, "the suite was ended before the case was finished");
}

Expected<LiveSuite> Player::practice_suite(const protocol::StartSuite& start) const {
  if (start.suite <= highest_suite_) {
    return Error{code::bad_message, fmt::format("a new suite needs a number above {}, not {}",
                                                highest_suite_, start.suite)};
  }
  const auto open_count =
      std::ranges::count_if(suites_, [](const auto& entry) { return !entry.second.is_closed(); });
  if (static_cast<std::size_t>(open_count) >= max_open_suites) {
    return Error{code::limit,
                 fmt::format("a connection may have {} open suites; finish one of them first",
                             max_open_suites)};
  }
  const auto task = context_.catalog.find(start.task);
  if (!task) return task.error();
  const protocol::Manifest& manifest = (*task)->manifest();
  auto options = game::read_options(manifest, start.options);
  if (!options) return options.error();
  store::Attempt attempt{.id = game::fresh_id(),
                         .user = user_,
                         .task = manifest.id,
                         .seed = start.seed ? *start.seed : game::fresh_seed(),
                         .options = protocol::dump(game::options_json(manifest, *options)),
                         .created_at = context_.clock()};
  game::Suite cases = game::practice_suite(**task, attempt.seed);
  return LiveSuite(**task, std::move(attempt), std::move(cases), std::move(*options));
}

Expected<Player::LiveSession> Player::suite_session(const protocol::StartCase& start) {
  if (const auto allowed = check_new_session(start.session); !allowed) return allowed.error();
  const auto found = suites_.find(start.suite);
  if (found == suites_.end() || found->second.is_closed()) return no_open_suite(start.suite);
  LiveSuite& suite = found->second;
  auto match = suite.start_case(start.index);
  if (!match) return match.error();
  return LiveSession{game::Session(suite.task(), std::move(*match), suite.options(),
                                   context_.settings.deadlines, context_.clock()),
                     start.suite, suite.places()[static_cast<std::size_t>(start.index)]};
}

void Player::close_suite(SuiteNumber number, const std::string& message) {
  const auto found = suites_.find(number);
  if (found == suites_.end()) return;
  found->second.close();
  stop_sessions(number, protocol::Verdict::abandoned, message);
  store_suite_if_finished(number);
}

void Player::store_suite_if_finished(SuiteNumber number) {
  if (!suites_.at(number).is_finished()) return;
  const auto node = suites_.extract(number);
  if (node.mapped().has_lost_a_result()) return refuse(not_stored(), std::nullopt, number);

  const auto report = std::make_shared<const protocol::Report>(node.mapped().report());
  context_.recorder.write(
      [report, now = context_.clock()](store::Database& database) {
        store::finish_attempt(database, *report, now);
      },
      when_stored([this, number, report](const store::Failure& failure) {
        if (failure) return refuse(not_stored(), std::nullopt, number);
        send(protocol::SuiteEnded{number, *report});
      }));
}

}  // namespace parley::net
