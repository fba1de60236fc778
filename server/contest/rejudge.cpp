#include "server/contest/rejudge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "protocol/text.hpp"
#include "server/contest/people.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/task_use.hpp"
#include "server/contest/upsolving.hpp"
#include "server/store/previews.hpp"
#include "server/store/tasks.hpp"
#include "server/store/uploads.hpp"

namespace parley::contest {
namespace {

std::string counted_uploads(long long count) {
  return protocol::counted(count, "upload", "uploads");
}

Error no_preview() { return {code::not_found, "this contest has no preview of a rejudge"}; }

// Of a cell or of points. Where the lowest score wins, that is the one that tells.
Json shown_score(const auto& result) {
  return protocol::score_json(result.cost.value_or(result.score));
}

// A contest's attempts as they are, and as its preview would leave them.
struct Forecast {
  using Cells = std::map<std::pair<std::string, std::string>, std::vector<RankedAttempt>>;

  std::vector<store::Preview> previews;
  int judged = 0;
  int failed = 0;
  int changed = 0;
  std::string outdated_task;
  std::set<std::string> tasks;
  Cells before;  // by username and task, newest first
  Cells after;

  std::string_view state() const {
    if (previews.empty()) return "none";
    if (!outdated_task.empty()) return "outdated";
    return judged < std::ssize(previews) ? "judging" : "ready";
  }
};

bool is_outdated(Database& database, const Contest& contest, const std::string& task,
                 const store::PreviewedResult& result) {
  const auto stored = store::find_task(database, task);
  return (stored && stored->newest.number != result.task_version) ||
         present_options(contest, task) != result.options;
}

Forecast forecast_of(Database& database, const Contest& contest) {
  Forecast forecast{store::previews_of(database, contest.definition.id)};
  std::map<std::string_view, const store::PreviewedResult*> results;
  for (const store::Preview& preview : forecast.previews) {
    if (preview.result) results[preview.attempt] = &*preview.result;
  }
  if (results.empty()) return forecast;
  for (RankedAttempt& ranked : store::ranked_attempts(database, contest.definition.id,
                                                      {.kind = store::AttemptKind::ranked})) {
    const std::pair cell(ranked.attempt.user, ranked.attempt.task);
    if (!ranked.attempt.is_virtual) forecast.before[cell].push_back(ranked);
    if (const auto found = results.find(ranked.attempt.id); found != results.end()) {
      const auto& [visible, whole, has_failed] = found->second->ranking;
      ++forecast.judged;
      forecast.tasks.insert(cell.second);
      if (has_failed) ++forecast.failed;
      if (!ranked.whole || ranked.whole->verdict != whole->verdict ||
          shown_score(*ranked.whole) != shown_score(*whole))
        ++forecast.changed;
      if (is_outdated(database, contest, cell.second, *found->second))
        forecast.outdated_task = cell.second;
      ranked.visible = visible;
      ranked.whole = whole;
    }
    if (!ranked.attempt.is_virtual) forecast.after[cell].push_back(std::move(ranked));
  }
  return forecast;
}

Json score_changes(const View& view, const Forecast& forecast) {
  const Definition& definition = view.contest.definition;
  const StandingsFilter filter = decide(view, view.contest).standings;
  Json changes = Json::array();
  for (const accounts::Account& account : accounts_in_standings(view.database, view.contest)) {
    for (const ContestTask& task : definition.tasks) {
      const std::pair cell(account.username, task.id);
      if (!forecast.before.contains(cell)) continue;
      const Time start = clock_start(view.contest, account);
      const Cell before = cell_of(definition, forecast.before.at(cell), filter, start);
      const Cell after = cell_of(definition, forecast.after.at(cell), filter, start);
      if (shown_score(before) == shown_score(after) &&
          before.penalty_minutes == after.penalty_minutes)
        continue;
      changes.push_back({{"username", account.username},
                         {"name", account.label},
                         {"task", task.id},
                         {"old_score", shown_score(before)},
                         {"new_score", shown_score(after)}});
      if (!is_pass_fail(definition)) continue;
      changes.back().update(
          {{"old_penalty", before.penalty_minutes}, {"new_penalty", after.penalty_minutes}});
    }
  }
  return changes;
}

// Upsolves change no score, so they need no preview. Gives how many it queued, or nothing for none.
std::string queue_upsolves(const Act& act, const std::set<std::string>& tasks,
                           const std::optional<std::string>& user = {}) {
  int count = 0;
  for (const std::string& task : tasks) count += rejudge_upsolves(act.database, act.id, task, user);
  return count == 0 ? "" : protocol::counted(count, "outdated upsolve", "outdated upsolves");
}

std::string also_queued(const std::string& upsolves) {
  return upsolves.empty() ? "" : "; also queued " + upsolves;
}

// A task may have upsolves although nobody tried it in the contest.
std::set<std::string> tasks_to_rejudge(const Act& act, const std::optional<std::string>& only) {
  std::set<std::string> tasks;
  for (const ContestTask& task : act.contest.definition.tasks) {
    if (only.value_or(task.id) == task.id && !why_missing(act.database, task.id))
      tasks.insert(task.id);
  }
  return tasks;
}

}  // namespace

Sentence rejudge(const Act& act) {
  store::AttemptFilter filter{.task = act.fields.optional_text("task"),
                              .kind = store::AttemptKind::ranked};
  const auto only = act.fields.optional_text("attempt");
  const bool is_preview = act.fields.flag("preview");
  if (act.fields.problem()) return *act.fields.problem();
  if (act.fields.has("user")) {
    const auto account = named_contestant(act);
    if (!account) return account.error();
    filter.user = account->username;
  }
  std::vector<RankedAttempt> uploads = store::ranked_attempts(act.database, act.id, filter);
  std::erase_if(uploads, [&](const RankedAttempt& ranked) {
    const store::Attempt& attempt = ranked.attempt;
    return attempt.trust != protocol::Trust::isolated || attempt.id != only.value_or(attempt.id) ||
           !find_changeable(act.database, attempt.user);  // or its source was erased
  });
  std::set<std::string> tasks;
  for (const RankedAttempt& ranked : uploads) tasks.insert(ranked.attempt.task);
  for (const std::string& task : tasks) {
    if (const auto reason = why_missing(act.database, task))
      return Error{code::conflict, *reason + ", or rejudge the other tasks one by one"};
  }
  const std::string scope =
      fmt::format("(task: {}, user: {}, attempt: {})", filter.task.value_or("any"),
                  filter.user.value_or("any"), only.value_or("any"));

  const std::string upsolves =
      only || is_preview ? ""
                         : queue_upsolves(act, tasks_to_rejudge(act, filter.task), filter.user);
  if (uploads.empty()) {
    if (upsolves.empty()) return Error{code::not_found, "no upload of this contest matches"};
    return fmt::format("queued {} for rejudging {}", upsolves, scope);
  }
  if (is_preview) {
    const bool replaces = store::discard_previews(act.database, act.id) > 0;
    for (const RankedAttempt& ranked : std::views::reverse(uploads))
      store::add_preview(act.database, ranked.attempt);
    return fmt::format("began to preview the rejudging of {} {}{}",
                       counted_uploads(std::ssize(uploads)), scope,
                       replaces ? ", in place of the earlier preview" : "");
  }
  int queued = 0;
  int unfinished = 0;
  for (const RankedAttempt& ranked : uploads)
    ++(store::queue_again(act.database, ranked.attempt.id) ? queued : unfinished);
  return fmt::format(
      "queued {} for rejudging {}{}{}", counted_uploads(queued), scope,
      unfinished > 0 ? fmt::format("; left {} that are still being judged", unfinished) : "",
      also_queued(upsolves));
}

Sentence apply_rejudge(const Act& act) {
  const Forecast forecast = forecast_of(act.database, act.contest);
  const auto total = std::ssize(forecast.previews);
  if (total == 0) return no_preview();
  if (!forecast.outdated_task.empty()) {
    return Error{code::conflict,
                 fmt::format("{} has changed since this preview was judged; start a new one",
                             forecast.outdated_task)};
  }
  if (forecast.judged < total) {
    return Error{code::conflict, fmt::format("the preview has judged {} of {}; wait for the rest",
                                             forecast.judged, counted_uploads(total))};
  }
  for (const store::Preview& preview : forecast.previews) {
    store::apply_preview(act.database, preview, act.now);
    if (preview.result->ranking.rejudge_failed)
      log_failed_rejudging(act.database, preview.attempt, act.now);
  }
  return fmt::format("applied the rejudging of {}, which changed the result of {}{}",
                     counted_uploads(total), forecast.changed,
                     also_queued(queue_upsolves(act, forecast.tasks)));
}

Sentence discard_rejudge(const Act& act) {
  const int count = store::discard_previews(act.database, act.id);
  if (count == 0) return no_preview();
  return fmt::format("discarded the preview of the rejudging of {}", counted_uploads(count));
}

std::string present_options(const Contest& contest, const std::string& task) {
  const ContestTask* entry = contest.find_task(task);
  if (entry == nullptr) return "";
  const auto& factors = contest.definition.time_factors;
  return protocol::dump(entry->options) + (factors.empty() ? "" : protocol::dump(factors));
}

Expected<Json> preview_json(const View& view) {
  if (const auto allowed = accounts::require_organiser(view.viewer); !allowed)
    return allowed.error();
  const Forecast forecast = forecast_of(view.database, view.contest);
  return Json{{"state", forecast.state()},   {"total", forecast.previews.size()},
              {"judged", forecast.judged},   {"failed", forecast.failed},
              {"changed", forecast.changed}, {"changes", score_changes(view, forecast)}};
}

std::vector<std::string> rejudge_warnings(Database& database, const Contest& contest) {
  const std::string& id = contest.definition.id;
  std::vector<std::string> warnings;
  for (const ContestTask& task : contest.definition.tasks) {
    const auto stored = store::find_task(database, task.id);
    // Counting reads all of the contest's attempts, and pages ask every few seconds.
    if (!stored || stored->newest.number == 1) continue;
    const int newest = stored->newest.number;
    if (const int count = store::count_judged_by_others(database, id, task.id, newest)) {
      warnings.push_back(
          fmt::format("{} has version {} now, and {} the result of an older version; rejudge to "
                      "use the new one",
                      task.id, newest, protocol::counted(count, "upload keeps", "uploads keep")));
    }
  }
  if (store::has_previews(database, id))
    warnings.emplace_back("a rejudge is being previewed, and changes nothing until it is applied");
  return warnings;
}

}  // namespace parley::contest
