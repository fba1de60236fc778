#include "server/play/live_suite.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "server/contest/new_attempt.hpp"
#include "server/contest/ranked.hpp"
#include "server/contest/redaction.hpp"
#include "server/contest/sittings.hpp"
#include "server/play/player.hpp"
#include "server/task/scoring.hpp"

namespace parley::play {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

Error no_open_suite(protocol::SuiteNumber number) {
  return {code::unknown_suite, fmt::format("suite {} is not open", number)};
}

LiveSuite::LiveSuite(std::shared_ptr<Player> player, protocol::SuiteNumber number, Plan plan)
    : player_(std::move(player)),
      context_(player_->context()),
      number_(number),
      plan_(std::move(plan)),
      places_(task::places_of(task().manifest(), plan_.cases)),
      is_started_(places_.size()),
      last_ended_at_(context_.steady_clock()) {}

Opened LiveSuite::start_case(const Participant& host, std::size_t index) {
  if (!is_open_) return no_open_suite(number_);
  if (index >= places_.size())
    return Error{code::bad_case,
                 fmt::format("index {} is outside 0..{}", index, places_.size() - 1)};
  if (is_started_[index])
    return Error{code::bad_case,
                 fmt::format("case {} of this suite has been started already", index)};
  Opened session = open_suite_case({host, shared_from_this(), places_[index]}, task(),
                                   plan_.cases[index], plan_.options);
  if (!session) return session;
  is_started_[index] = true;
  ++open_count_;
  return session;
}

void LiveSuite::end_case(std::optional<protocol::CaseResult> result) {
  --open_count_;
  last_ended_at_ = context_.steady_clock();
  if (result) {
    message_bytes_ += result->message.size();
    results_.push_back(std::move(*result));
  } else {
    has_failed_ = true;
  }
  store_if_finished();
}

void LiveSuite::close(const std::string& message) {
  is_open_ = false;
  player_->stop_sessions(protocol::Verdict::abandoned, message, this);
  store_if_finished();
}

void LiveSuite::check_deadlines(base::Time now) {
  if (!is_open_) return;
  if (open_count_ == 0 && now - last_ended_at_ >= context_.settings.deadlines.move)
    return close("");
  if (!attempt().contest.empty()) check_contest_clock();
}

// Organisers can move the end at any time, so it is read again, though not at every tick. Each
// attempt has a queue of its own, so that no client can put the reading off by keeping its own
// long.
void LiveSuite::check_contest_clock() {
  constexpr std::chrono::milliseconds interval(500);
  const base::Time now = context_.clock();
  if (is_reading_clock_ || std::chrono::abs(now - clock_read_at_) < interval) return;
  is_reading_clock_ = true;
  clock_read_at_ = now;
  context_.recorder.read<bool>(
      attempt().id,
      [this, now](store::Database& database) -> Expected<bool> {
        // Its author may have been renamed.
        const store::Attempt stored =
            store::find_attempt(database, attempt().id).value_or(attempt());
        const auto contest = contest::contest_of(database, stored);
        if (!contest) return contest.error();
        return contest->phase(accounts::Account{stored.user}, now) == contest::Phase::over;
      },
      [this, self = shared_from_this()](const Expected<bool>& is_over) {
        is_reading_clock_ = false;
        if (!is_open_ || (is_over && !*is_over)) return;
        if (is_over) return close("the contest ended before the case was finished");
        // Nobody can tell whether its moves are still in time, so it ends without a score.
        spdlog::error("attempt {} is given up: {}", attempt().id, is_over.error().message);
        has_failed_ = true;
        close("the server's database failed before the case was finished");
      });
}

void LiveSuite::store_if_finished() {
  if (open_count_ > 0 || (is_open_ && std::ranges::count(is_started_, false) > 0)) return;
  is_open_ = false;
  // One that its player has dropped gets no score.
  if (!player_->remove_suite(number_)) return;
  const auto give_up = [this, self = shared_from_this()] {
    player_->refuse({not_stored(), std::nullopt, number_});
    context_.recorder.interrupt_attempt(attempt().id);
  };
  if (has_failed_) return give_up();

  const bool is_ranked = !attempt().contest.empty();
  const auto whole = std::make_shared<const protocol::Report>(report());
  const auto shown = is_ranked ? std::make_shared<const protocol::Report>(
                                     contest::seal(*whole, task().manifest(), places_))
                               : whole;
  context_.recorder.write(
      [is_ranked, whole, shown, now = context_.clock()](store::Database& database) {
        // Its client may have left while a start that was then refused was being written.
        if (!store::find_attempt(database, whole->id)) return;
        store::add_report(database, *whole, now);
        if (is_ranked) contest::rank_attempt(database, *shown, whole.get());
      },
      player_->when_stored([this, shown, give_up](const store::Failure& failure) {
        if (failure) return give_up();
        player_->send(protocol::SuiteEnded{number_, *shown});
      }));
}

std::size_t LiveSuite::held_bytes() const {
  constexpr std::size_t case_and_result_bytes = 1024;
  return attempt().seed.size() + places_.size() * case_and_result_bytes + message_bytes_;
}

protocol::Report LiveSuite::report() const {
  protocol::Report report = task::score_suite(task(), places_, results_);
  if (task().has_stored_cases())
    report.message = contest::remote_score_note(task(), places_.size());
  report.samples_only = contest::is_samples_only(task(), places_.size());
  report.id = attempt().id;
  report.seed = attempt().seed;
  return report;
}

}  // namespace parley::play
