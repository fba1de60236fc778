#include "server/contest/ranked.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/sittings.hpp"
#include "server/contest/task_points.hpp"
#include "server/store/acts.hpp"

namespace parley::contest {
namespace {

using protocol::Trust;
using protocol::Verdict;
using store::AttemptState;

// Bounds what one contestant can store in attempts that are not charged.
constexpr int max_uncharged = 1000;

// On the whole or on any case, so that the score may be too low.
bool has_judge_error(const protocol::Report& report) {
  return report.verdict == Verdict::judge_error ||
         std::ranges::count(report.cases, Verdict::judge_error, &protocol::CaseResult::verdict) > 0;
}

std::optional<int> queries_of(const protocol::Report& report) {
  if (report.cases.empty() && report.trust == Trust::isolated) return std::nullopt;
  int queries = 0;
  for (const protocol::CaseResult& result : report.cases) {
    if (result.verdict == Verdict::withheld) continue;
    if (!result.has_queries) return std::nullopt;
    queries += result.queries;
  }
  return queries;
}

// `whole` has the full points of each group, which a sealed report lacks.
Points points_of(const protocol::Report& report, const protocol::Report& whole) {
  Points points{report.verdict,     report.score, max_score_of(report),
                queries_of(report), {},           has_judge_error(report)};
  for (const protocol::GroupResult& group : report.groups) points.groups.push_back(group.score);
  for (const protocol::GroupResult& group : whole.groups)
    points.layout += fmt::format("{}={};", group.name, group.max_score);
  if (report.goal != protocol::Goal::lowest) return points;
  // Such a score cannot be added to those of other tasks, and a failure's 0 must not win.
  if (report.verdict == Verdict::accepted || report.verdict == Verdict::partial)
    points.cost = report.score;
  points.score = points.cost ? points_for_any_cost : 0;
  points.groups = {points.score};
  return points;
}

protocol::Report parse_report(const std::string& text) { return Json::parse(text); }

Error refusal(std::string message) { return {code::forbidden, std::move(message)}; }

Expected<> check_entry(const Contest& contest, const accounts::Viewer& viewer, Time now) {
  const std::string& id = contest.definition.id;
  if (!viewer) return Error{code::unauthorized, "a ranked attempt needs an account; log in first"};
  if (!contest.has_contestant(viewer)) {
    return refusal(
        fmt::format("{} is not a contestant of {}; practice is open to all", viewer->username, id));
  }
  const Phase phase = contest.phase(viewer, now);
  if (phase == Phase::upcoming && contest.is_to_begin(viewer) &&
      contest.phase({}, now) != Phase::upcoming) {
    return refusal(
        fmt::format("you have not begun {0}; start your clock on its page, or with `parley begin "
                    "--contest {0}`",
                    id));
  }
  if (phase == Phase::upcoming) return refusal(fmt::format("{} has not started yet", id));
  if (phase == Phase::over) {
    return refusal(fmt::format("your time in {} is over; leave out the contest to practise", id));
  }
  return {};
}

Expected<> check_allowance(Database& database, const ContestTask& task,
                           const store::Attempt& attempt) {
  const auto kind = attempt.is_virtual ? store::AttemptKind::in_sittings : store::AttemptKind::real;
  const auto earlier = store::ranked_attempts(
      database, attempt.contest, {.user = attempt.user, .task = attempt.task, .kind = kind});
  if (std::ranges::count_if(earlier, is_charged) >= task.attempt_limit) {
    return Error{
        code::limit,
        fmt::format("you have used your {} at {}",
                    protocol::counted(task.attempt_limit, "attempt", "attempts"), task.id)};
  }
  if (std::ssize(earlier) >= task.attempt_limit + max_uncharged) {
    return Error{code::limit,
                 fmt::format("you have made {} attempts at {}, with those that did not compile or "
                             "count, and no more are kept; ask an organiser",
                             earlier.size(), task.id)};
  }
  const auto is_open = [](const RankedAttempt& other) {
    return other.attempt.state == AttemptState::playing;
  };
  if (attempt.trust == Trust::remote && std::ranges::any_of(earlier, is_open)) {
    return Error{code::limit, fmt::format("you are still playing another attempt at {}; if its "
                                          "connection was cut, it ends within a few minutes",
                                          task.id)};
  }
  return {};
}

}  // namespace

bool is_charged(const RankedAttempt& ranked) {
  if (ranked.attempt.state == AttemptState::interrupted) return false;
  if (!ranked.visible) return true;
  // In remote play a compile error is only the client's word, given after it has seen a case.
  if (ranked.visible->verdict == Verdict::compile_error)
    return ranked.attempt.trust == Trust::remote;
  return ranked.visible->verdict != Verdict::judge_error;
}

Expected<protocol::Settings> admit(Database& database, const accounts::Viewer& viewer,
                                   const store::Attempt& attempt) {
  const auto contest = contest_of(database, attempt);
  if (!contest) return contest.error();
  if (const auto entry = check_entry(*contest, viewer, attempt.created_at); !entry)
    return entry.error();
  const ContestTask* task = contest->find_task(attempt.task);
  if (task == nullptr) {
    return Error{code::unknown_task,
                 fmt::format("{} is not a task of {}", attempt.task, attempt.contest)};
  }
  if (attempt.trust == Trust::remote && !task->accepts_remote) {
    return refusal(
        fmt::format("{} takes only uploads in this contest; use `parley submit`", task->id));
  }
  if (attempt.trust == Trust::isolated && !task->accepts_upload) {
    return refusal(
        fmt::format("{} takes only remote play in this contest; use `parley play`", task->id));
  }
  if (const auto reason = attempt.is_virtual
                              ? why_taken_up({database, viewer, attempt.created_at}, task->id)
                              : std::nullopt)
    return refusal(*reason + "; your virtual sitting goes on with its other tasks");
  if (const auto allowed = check_allowance(database, *task, attempt); !allowed)
    return allowed.error();
  return task->options;
}

const std::string& contest_of_cases(const store::Attempt& attempt) {
  return attempt.contest.empty() ? attempt.upsolved_contest : attempt.contest;
}

task::Suite ranked_suite(Database& database, const task::Task& task,
                         const store::Attempt& attempt) {
  const std::string text = store::ranked_key(database);
  base::Key key{};
  if (text.size() != 2 * key.size() ||
      sodium_hex2bin(key.data(), key.size(), text.data(), text.size(), nullptr, nullptr, nullptr) !=
          0) {
    throw store::StoreError("the database has no key for ranked cases");
  }
  base::Random random(key,
                      attempt.trust == Trust::remote
                          ? "attempt/" + attempt.id
                          : fmt::format("uploads/{}/{}", contest_of_cases(attempt), attempt.task));
  task::Suite suite = task.make_suite(random);
  const auto contest = find_contest(database, contest_of_cases(attempt));
  // One that is `finishing` began under another scoring, and has just its hidden cases left.
  if (contest && is_pass_fail(contest->definition) && attempt.state != AttemptState::finishing) {
    for (task::SuiteCase& item : suite) item.hidden = false;
  }
  return suite;
}

std::size_t counting_judging(std::span<const store::Judging> oldest_first) {
  if (oldest_first.size() <= 1) return 0;
  for (const auto part : {&store::Judging::report, &store::Judging::sealed_report}) {
    for (std::size_t i = oldest_first.size(); i-- > 0;) {
      const std::string& text = oldest_first[i].*part;
      if (!text.empty() && !has_judge_error(parse_report(text))) return i;
    }
  }
  return oldest_first.size() - 1;
}

Points whole_points(const protocol::Report& report) { return points_of(report, report); }

store::Ranking ranking_of(std::span<const store::Judging> oldest_first,
                          const protocol::Report& sealed, const protocol::Report* whole) {
  const store::Judging& counting = oldest_first[counting_judging(oldest_first)];
  const bool has_failed = &counting != &oldest_first.back();
  const protocol::Report report =
      whole != nullptr && !has_failed ? *whole : parse_report(counting.report);
  return {points_of(has_failed ? parse_report(counting.sealed_report) : sealed, report),
          whole != nullptr ? std::optional(whole_points(report)) : std::nullopt, has_failed};
}

void log_failed_rejudging(Database& database, const std::string& attempt_id, Time now) {
  const store::Attempt attempt = store::find_attempt(database, attempt_id).value();
  const std::string sentence = fmt::format(
      "failed to rejudge {} of {} at {}, so its last good result stands; the server's log has the "
      "cause",
      attempt.id, attempt.user, attempt.task);
  store::log_act(database, attempt.contest, {store::server_actor, sentence, now});
}

void rank_attempt(Database& database, const protocol::Report& sealed,
                  const protocol::Report* whole) {
  store::set_sealed_report(database, sealed);
  const auto judgings = store::judgings_of(database, sealed.id);
  const store::Ranking ranking = ranking_of(judgings, sealed, whole);
  store::set_points(database, sealed.id, ranking);
  if (ranking.rejudge_failed && whole != nullptr)
    log_failed_rejudging(database, sealed.id, judgings.back().judged_at);
}

}  // namespace parley::contest
