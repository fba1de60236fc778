#include "server/contest/sittings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "server/accounts/labels.hpp"
#include "server/contest/scoring.hpp"

namespace parley::contest {
namespace {

// Time that was added for everyone is hers too. That of homework only put its deadline off.
Duration sitting_length(const Contest& contest) {
  const Definition& definition = contest.definition;
  return definition.open_for ? definition.duration
                             : std::max(definition.duration, contest.length());
}

std::optional<std::string> why_no_sitting(const Audience& audience, const task::Catalog& catalog,
                                          const Contest& contest) {
  const std::string& id = contest.definition.id;
  const accounts::Account& account = audience.viewer.value();
  if (account.is_organiser) return "an organiser sees all results, and so cannot sit a contest";
  if (contest.is_sealed(audience.now))
    return id + " is not over for everyone yet; a virtual sitting is of a finished contest";
  const ContestPermission permission = decide(audience, contest);
  // The reasons below name the tasks.
  if (!permission.lists_tasks)
    return fmt::format("{} cannot be sat virtually now: its tasks are not open to you", id);
  if (!permission.shows_upsolved) {
    return fmt::format("{} can be sat virtually once its standings are revealed", id);
  }
  if (const auto running =
          store::running_sitting(audience.database, account.username, audience.now)) {
    return fmt::format("your virtual sitting of {} runs until {}", running->contest,
                       base::iso_time(running->end));
  }
  if (const auto earlier = store::find_sitting(audience.database, id, account.username);
      earlier && earlier->has_attempts)
    return fmt::format("you have had your virtual sitting of {}; upload to its tasks to upsolve",
                       id);
  for (const ContestTask& entry : contest.definition.tasks) {
    const auto task = catalog.find(entry.id);
    auto reason = why_taken_up(audience, entry.id);
    if (!reason && !(task && decide(audience, {**task, true}).reads_statement))
      reason = entry.id + (task ? " is closed until it is published or its contest starts"
                                : " has been removed");
    if (reason) return fmt::format("{} cannot be sat virtually now: {}", id, *reason);
  }
  return std::nullopt;
}

StandingsRow sitting_row(Database& database, const Definition& definition,
                         const accounts::Account& account, const StandingsFilter& filter,
                         Time start) {
  StandingsRow row{.account = account, .is_virtual = true};
  for (const ContestTask& task : definition.tasks) {
    const auto attempts = store::ranked_attempts(
        database, definition.id,
        {.user = account.username, .task = task.id, .kind = store::AttemptKind::in_sittings});
    row.add(cell_of(definition, attempts, filter, start));
  }
  return row;
}

// So that one who has no real row differs from a namesake who has.
void label_among(std::vector<StandingsRow>& rows, const std::vector<StandingsRow>& real_rows) {
  std::map<std::string, accounts::Account> by_username;
  for (const StandingsRow& row : real_rows) by_username.emplace(row.account.username, row.account);
  for (const StandingsRow& row : rows) by_username.emplace(row.account.username, row.account);
  std::vector<accounts::Account> everyone;
  everyone.reserve(by_username.size());
  for (const auto& [username, account] : by_username) everyone.push_back(account);
  for (const accounts::Account& account : accounts::labelled(std::move(everyone)))
    by_username[account.username] = account;
  for (StandingsRow& row : rows) row.account = by_username.at(row.account.username);
}

}  // namespace

Expected<> begin_sitting(const Audience& audience, const task::Catalog& catalog,
                         const Contest& contest) {
  if (!audience.viewer) return Error{code::unauthorized, "log in to sit a contest virtually"};
  if (const auto reason = why_no_sitting(audience, catalog, contest))
    return Error{code::forbidden, *reason};
  store::save_sitting(audience.database, {contest.definition.id, audience.viewer->username,
                                          audience.now, audience.now + sitting_length(contest)});
  return {};
}

Expected<> finish_sitting(const Audience& audience, const Contest& contest) {
  if (!audience.viewer) return Error{code::unauthorized, "log in to finish your virtual sitting"};
  auto sitting = store::running_sitting(audience.database, audience.viewer->username, audience.now);
  if (!sitting || sitting->contest != contest.definition.id) {
    return Error{code::conflict,
                 fmt::format("you are in no virtual sitting of {}, and no other clock ends early",
                             contest.definition.id)};
  }
  sitting->end = audience.now;
  store::save_sitting(audience.database, *sitting);
  return {};
}

Contest as_sat(const Contest& contest, const store::Sitting& sitting) {
  Contest sat{{.started_at = sitting.start}, contest.definition};
  sat.is_virtual = true;
  // The old results are no longer for her to see.
  sat.showing = contest.showing_at(sitting.end) == Showing::live ? Showing::live : Showing::hidden;
  Definition& definition = sat.definition;
  definition.duration = sitting.end - sitting.start;
  definition.contestants = {sitting.username};
  definition.groups.clear();
  definition.open_for.reset();
  definition.freeze.reset();
  return sat;
}

Contest contest_for(const Audience& audience, Contest contest) {
  if (!audience.viewer || contest.is_sealed(audience.now)) return contest;
  const auto sitting =
      store::running_sitting(audience.database, audience.viewer->username, audience.now);
  if (!sitting || sitting->contest != contest.definition.id) return contest;
  return as_sat(contest, *sitting);
}

Expected<Contest> contest_of(Database& database, const store::Attempt& attempt) {
  auto contest = find_contest(database, attempt.contest);
  if (!contest || !attempt.is_virtual) return contest;
  const auto sitting = store::find_sitting(database, attempt.contest, attempt.user);
  if (!sitting) return Error{code::not_found, "this virtual sitting is gone"};
  return as_sat(*contest, *sitting);
}

std::optional<store::Sitting> sitting_with(const Audience& audience, std::string_view task) {
  if (!audience.viewer) return std::nullopt;
  auto sitting = store::running_sitting(audience.database, audience.viewer->username, audience.now);
  if (!sitting) return std::nullopt;
  const auto contest = find_contest(audience.database, sitting->contest);
  if (!contest || contest->find_task(task) == nullptr) return std::nullopt;
  return contest_for(audience, *contest).is_virtual ? sitting : std::nullopt;
}

std::vector<store::Sitting> ended_sittings(const Audience& audience, const Contest& contest) {
  auto sittings = store::sittings_of(audience.database, contest.definition.id);
  std::erase_if(sittings, [&](const store::Sitting& sitting) {
    return !sitting.has_attempts || audience.now < sitting.end;
  });
  return sittings;
}

std::vector<StandingsRow> sitting_standings(const Audience& audience, const Contest& sat) {
  const Contest real = find_contest(audience.database, sat.definition.id).value();
  StandingsFilter filter = decide(audience, sat).standings;
  std::vector<StandingsRow> own = {sitting_row(
      audience.database, real.definition, audience.viewer.value(), filter, sat.started_at.value())};
  filter.elapsed = audience.now - sat.started_at.value();
  std::vector<StandingsRow> rows = standings_of(audience.database, real, filter);
  label_among(own, rows);
  rows.push_back(own.front());
  assign_ranks(rows, real.definition);
  return rows;
}

std::vector<StandingsRow> virtual_rows(const Audience& audience, const Contest& contest,
                                       const std::vector<StandingsRow>& real_rows) {
  if (!decide(audience, contest).shows_upsolved) return {};
  const ContestScoring& scoring = scoring_of(contest.definition);
  std::vector<StandingsRow> rows;
  for (const store::Sitting& sitting : ended_sittings(audience, contest)) {
    const auto account = accounts::find_account(audience.database, sitting.username);
    if (!account) continue;
    StandingsRow& row =
        rows.emplace_back(sitting_row(audience.database, contest.definition, *account,
                                      {.visible_cases_only = false}, sitting.start));
    const auto is_ahead = [&](const StandingsRow& other) { return scoring.is_ahead(other, row); };
    row.rank = 1 + static_cast<int>(std::ranges::count_if(real_rows, is_ahead));
  }
  if (!rows.empty()) label_among(rows, real_rows);
  std::ranges::stable_sort(rows, scoring.is_ahead);
  return rows;
}

}  // namespace parley::contest
