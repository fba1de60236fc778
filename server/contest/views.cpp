#include "server/contest/views.hpp"

#include <algorithm>

#include "protocol/json.hpp"
#include "protocol/options.hpp"
#include "server/contest/homework.hpp"
#include "server/contest/icpc.hpp"
#include "server/contest/redaction.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/sittings.hpp"
#include "server/contest/standings_json.hpp"
#include "server/contest/task_points.hpp"
#include "server/contest/upsolving.hpp"
#include "server/contest/warnings.hpp"
#include "server/store/contests.hpp"
#include "server/task/practice.hpp"

namespace parley::contest {
namespace {

using protocol::score_json;

// Those that differ from the task's defaults, as a request for practice would give them.
Json options_of(const View& view, const ContestTask& entry) {
  const auto task = view.catalog.find(entry.id);
  if (!task) return Json::object();
  const protocol::Manifest& manifest = (*task)->manifest();
  return protocol::changed_options(manifest, task::options_json(manifest, entry.options));
}

// How to read the task's column of the standings.
void add_points_facts(Json& json, const View& view, const ContestTask& entry) {
  const auto task = view.catalog.find(entry.id);
  if (!task) return;
  if (const auto full = full_points_of(**task)) json["max_score"] = score_json(*full);
  if (has_hidden_cases(**task, view.contest.definition)) json["has_hidden_cases"] = true;
}

Json tasks_json(const View& view) {
  Json tasks = Json::array();
  if (!decide(view, view.contest).lists_tasks) return tasks;
  for (const ContestTask& task : view.contest.definition.tasks) {
    Json accepts = Json::array();
    if (task.accepts_remote) accepts.push_back("remote");
    if (task.accepts_upload) accepts.push_back("upload");
    tasks.push_back({{"id", task.id},
                     {"accepts", std::move(accepts)},
                     {"attempt_limit", task.attempt_limit},
                     {"honour_system", task.honour_system},
                     {"options", options_of(view, task)}});
    add_points_facts(tasks.back(), view, task);
  }
  return tasks;
}

// Headings for the columns of standings whose tasks are withheld.
Json nameless_tasks(const View& view) {
  Json tasks = Json::array();
  for (const ContestTask& task : view.contest.definition.tasks) {
    tasks.push_back({{"id", "Task " + std::to_string(tasks.size() + 1)},
                     {"accepts", Json::array()},
                     {"attempt_limit", 0},
                     {"honour_system", false}});
    add_points_facts(tasks.back(), view, task);
  }
  return tasks;
}

Json time_json(std::optional<Time> time) { return time ? Json(base::iso_time(*time)) : Json(); }

Json count_json(std::optional<int> count) { return count ? Json(*count) : Json(); }

Json organisers_json(const View& view) {
  const auto clock = store::find_clock_record(view.database).value_or(store::ClockRecord{});
  return {{"freezes_at", time_json(view.contest.coming_freeze(view.now))},
          {"warnings", warnings_of(view.database, view.contest, view.now)},
          {"clock",
           {{"jumped", !clock.jump.empty()}, {"system_ahead_ms", clock.system_ahead.count()}}}};
}

void add_homework(Json& json, const View& view) {
  const Contest& contest = view.contest;
  json["homework"] = homework_json(contest, view.viewer, view.now);
  if (contest.has_own_start(view.viewer, view.now)) return;
  json["duration_ms"] = contest.full_length(view.viewer).count();
  if (contest.is_to_begin(view.viewer) && contest.phase(view.viewer, view.now) != Phase::over)
    json["start"] = json["end"] = nullptr;
}

Json row_json(const View& view, const StandingsRow& row) {
  return standings_row_json(row, view.contest.definition, accounts::is_organiser(view.viewer));
}

// To a row of the standings, or to a status.
void add_upsolved(Json& json, const View& view, const std::string& username,
                  const UpsolvedCells& upsolved) {
  bool has_upsolved = false;
  double total = 0;
  std::size_t position = 0;
  for (Json& cell : json.at("tasks")) {
    const auto found = upsolved.find({username, view.contest.definition.tasks.at(position++).id});
    const double later = found == upsolved.end() ? 0 : found->second.score;
    total += std::max(cell.at("score").get<double>(), later);
    if (found == upsolved.end()) continue;
    has_upsolved = true;
    cell["upsolved"] = score_json(later);
    if ((view.viewer && view.viewer->username == username) || accounts::is_organiser(view.viewer))
      cell["upsolved_attempt"] = found->second.best_attempt;
  }
  if (has_upsolved) json["with_upsolved"] = score_json(total);
}

std::optional<std::string> sitting_phase(const View& view) {
  if (view.contest.is_virtual) return "running";
  if (!view.viewer) return std::nullopt;
  const auto sitting =
      store::find_sitting(view.database, view.contest.definition.id, view.viewer->username);
  if (sitting && sitting->has_attempts) return "over";
  return std::nullopt;
}

store::AttemptKind kind_on_clock(const View& view) {
  return view.contest.is_virtual ? store::AttemptKind::in_sittings : store::AttemptKind::real;
}

Error needs_login() { return {code::unauthorized, "log in to see your attempts"}; }

}  // namespace

Json contest_json(const View& view) {
  const Contest& contest = view.contest;
  const auto window = contest.window(view.viewer);
  Json json = {{"id", contest.definition.id},
               {"title", contest.definition.title},
               {"phase", name_of(contest.phase(view.viewer, view.now))},
               {"now", base::iso_time(view.now)},
               {"start", window ? Json(base::iso_time(window->start)) : Json()},
               {"end", window ? Json(base::iso_time(window->end)) : Json()},
               {"duration_ms", contest.length(view.viewer).count()},
               {"sealed", contest.is_sealed(view.now)},
               {"standings", name_of(contest.showing_at(view.now))},
               {"scoring", contest.definition.scoring},
               {"is_contestant", contest.has_contestant(view.viewer)},
               {"awaits_confirmation", contest.is_held},
               {"tasks", tasks_json(view)}};
  const Definition& definition = contest.definition;
  if (!definition.groups.empty()) json["groups"] = definition.groups;
  if (is_pass_fail(definition)) json["penalty_per_rejection"] = whole_minutes(definition.penalty);
  if (contest.is_archived) json["archived"] = true;
  if (json.at("tasks").empty() && decide(view, contest).withholds_tasks)
    json["tasks_withheld"] = true;
  if (contest.is_homework()) add_homework(json, view);
  if (!definition.languages.empty()) json["languages"] = definition.languages;
  if (!definition.time_factors.empty()) json["time_factors"] = definition.time_factors;
  protocol::put_if(json, "virtual", sitting_phase(view));
  if (accounts::is_organiser(view.viewer)) json.update(organisers_json(view));
  return json;
}

Json contests_json(const Audience& audience, const task::Catalog& catalog, bool archived) {
  Json contests = Json::array();
  for (const Contest& contest : contests_for(audience)) {
    if (contest.is_archived == archived)
      contests.push_back(contest_json({audience, catalog, contest_for(audience, contest)}));
  }
  return contests;
}

Json standings_json(const View& view) {
  const ContestPermission permission = decide(view, view.contest);
  const StandingsFilter& filter = permission.standings;
  Json json = contest_json(view);
  json["visible_cases_only"] = filter.visible_cases_only;
  json["frozen_at"] = time_json(filter.frozen_at);
  json["final"] = false;
  Json& rows = json["rows"] = Json::array();
  if (!permission.lists_rows) return json;
  if (!permission.lists_tasks) json["tasks"] = nameless_tasks(view);

  bool is_final = !view.contest.is_sealed(view.now) && !filter.frozen_at;
  const std::vector<StandingsRow> ranked = view.contest.is_virtual
                                               ? sitting_standings(view, view.contest)
                                               : standings_of(view.database, view.contest, filter);
  const UpsolvedCells upsolved = upsolved_in(view, view.contest);
  for (const StandingsRow& row : ranked) {
    is_final = is_final &&
               std::ranges::all_of(row.cells, [](const Cell& cell) { return cell.pending == 0; });
    add_upsolved(rows.emplace_back(row_json(view, row)), view, row.account.username, upsolved);
  }
  for (const StandingsRow& row : virtual_rows(view, view.contest, ranked))
    json["virtual_rows"].push_back(row_json(view, row));
  json["final"] = is_final;
  return json;
}

Expected<Json> status_json(const View& view) {
  if (!view.viewer) return needs_login();
  const Definition& definition = view.contest.definition;
  Json json = contest_json(view);
  StandingsRow row;
  for (Json& task : json.at("tasks")) {
    const auto own = store::ranked_attempts(view.database, definition.id,
                                            {.user = view.viewer->username,
                                             .task = task.at("id").get<std::string>(),
                                             .kind = kind_on_clock(view)});
    row.add(cell_of(definition, own, decide(view, view.contest).own_results,
                    clock_start(view.contest, view.viewer)));
    task.update(cell_json(row.cells.back(), definition, true));
  }
  json.update(totals_json(row, definition));
  const std::string& username = view.viewer->username;
  add_upsolved(json, view, username, upsolved_in(view, view.contest, {.user = username}));
  return json;
}

Expected<Json> attempts_json(const View& view, store::AttemptFilter filter) {
  if (!view.viewer) return needs_login();
  if (!view.viewer->is_organiser) {
    filter.user = view.viewer->username;
    filter.kind = view.contest.is_virtual ? kind_on_clock(view) : store::AttemptKind::ranked;
  }
  Json list = Json::array();
  for (const RankedAttempt& ranked :
       store::ranked_attempts(view.database, view.contest.definition.id, filter)) {
    const Access access = decide(view, {view.catalog, ranked.attempt}).access;
    if (access == Access::none) continue;
    Json& json = list.emplace_back(attempt_summary(ranked.attempt, access));
    json["charged"] = is_charged(ranked);
    if (view.viewer->is_organiser && ranked.rejudge_failed) json["rejudge_failed"] = true;
    const auto& points = access == Access::full && ranked.whole ? ranked.whole : ranked.visible;
    if (!points) continue;
    json.update({{"verdict", name_of(points->verdict)},
                 {"score", score_json(points->cost.value_or(points->score))},
                 {"max_score", score_json(points->max_score)},
                 {"queries", count_json(points->queries)}});
  }
  return list;
}

}  // namespace parley::contest
