#include "server/contest/redaction.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "protocol/json.hpp"
#include "server/store/sessions.hpp"
#include "server/task/scoring.hpp"
#include "server/task/task.hpp"

namespace parley::contest {
namespace {

using protocol::CaseResult;
using protocol::Place;
using protocol::Report;
using protocol::Trust;
using protocol::Verdict;
using task::SessionRecord;

bool is_hidden(const CaseResult& result) { return result.place && result.place->hidden; }

// An upload's hidden cases are judged later, and the time at which they appear would tell of them.
bool is_unknown_while_sealed(const CaseResult& result) {
  return is_hidden(result) && result.trust == Trust::isolated;
}

protocol::Manifest with_visible_points(protocol::Manifest task, const std::vector<Place>& places,
                                       const std::vector<Place>& visible) {
  for (protocol::Group& group : task.groups) {
    const auto all = std::ranges::count(places, group.name, &Place::group);
    const auto shown = std::ranges::count(visible, group.name, &Place::group);
    if (shown < all)
      group.max_score = group.max_score * static_cast<double>(shown) / static_cast<double>(all);
  }
  return task;
}

std::optional<Json> sealed_json(const task::SessionRecord& record) {
  if (is_unknown_while_sealed(record.result)) return std::nullopt;
  Json json = seal(record.result);
  json.update({{"user", record.user},
               {"task", record.task},
               {"attempt", record.attempt},
               {"contest", record.contest}});
  if (record.is_virtual) json["virtual"] = true;
  return json;
}

// Empty if the case was taken out before the record was stored.
std::string case_name(const SessionRecord& record) {
  return Json::parse(record.whole_case).value("name", "");
}

bool is_sample(const SessionRecord& record) { return task::is_sample_name(case_name(record)); }

void hide_message(CaseResult& result) {
  if (result.verdict == protocol::Verdict::judge_error) {
    result.message = "the task's validator failed; the server's log has the cause";
  } else {
    result.message = result.team_message.empty()
                         ? "this case is secret, so only its verdict is shown"
                         : result.team_message;
  }
}

// A program can spell out its input in its time, its memory and its count of lines.
void hide_figures(CaseResult& result) {
  result.cost.reset();
  result.has_queries = false;
}

void add_notes(Json& json, const Permission& permission, bool has_closed_cases) {
  protocol::put_if(json, "shared", permission.is_shared);
  if (!permission.closure || !has_closed_cases) return;
  const auto until = permission.closure->until;
  json["secret_cases_closed"] = {{"until", until ? Json(base::iso_time(*until)) : Json()}};
}

// Of a package's report, with full access. Gives whether a case was closed that can open later.
bool disclose_cases(Database& database, Json& report, const Permission& permission) {
  if (!report.contains("cases")) return false;
  if (permission.shows_secret_cases && !permission.shows_judge_messages) return false;
  bool has_closed_cases = false;
  for (Json& json : report.at("cases")) {
    // A guest's session may have been pruned, and then it may have been of a secret case.
    const auto record = store::find_session(database, json.at("id").get<std::string>());
    if (!permission.shows_secret_cases && !(record && is_sample(*record))) {
      CaseResult result = json;
      hide_message(result);
      hide_figures(result);
      json = result;
      has_closed_cases = has_closed_cases || (record && !case_name(*record).empty());
    }
    if (permission.shows_judge_messages && record && !record->judge_message.empty())
      json["judge_message"] = record->judge_message;
  }
  return has_closed_cases;
}

}  // namespace

CaseResult seal(CaseResult result) {
  if (is_hidden(result)) {
    return {.id = result.id,
            .verdict = Verdict::withheld,
            .message = "the result of a hidden case is shown after the contest",
            .trust = result.trust,
            .place = result.place};
  }
  // A remote case is never played again, so its message gives nothing away.
  if (result.trust == Trust::isolated)
    result.message =
        result.team_message.empty() ? "details are shown after the contest" : result.team_message;
  result.cost.reset();
  return result;
}

Report seal(const Report& report, const protocol::Manifest& task,
            const std::vector<Place>& places) {
  std::vector<Place> visible = places;
  std::erase_if(visible, [](const Place& place) { return place.hidden; });
  std::vector<CaseResult> results = report.cases;
  std::erase_if(results, is_hidden);
  const Report scored =
      task::score_suite(with_visible_points(task, places, visible), visible, std::move(results));

  Report sealed = report;
  // With nothing hidden the score stands, which may be by a package's own grading.
  if (visible.size() < places.size()) {
    sealed.score = scored.score;
    sealed.groups = scored.groups;
    if (report.message.empty()) sealed.verdict = scored.verdict;  // else no case was run
  }
  sealed.withheld_cases = static_cast<int>(places.size() - visible.size());
  std::erase_if(sealed.cases, is_unknown_while_sealed);
  for (CaseResult& result : sealed.cases) {
    result = seal(std::move(result));
    // All uploads meet a package's cases, and a program could spell one out in its count of lines.
    if (!has_calls(task)) result.has_queries = false;
  }
  return sealed;
}

void hide_secret_case(SessionRecord& record) {
  if (is_sample(record)) return;
  hide_message(record.result);
  record.whole_case = "{}";
  record.transcript = "[]";
  record.answer.clear();
  record.debug_output.clear();
}

std::optional<Json> disclose(SessionRecord record, const Permission& permission) {
  if (permission.access == Access::none) return std::nullopt;
  const bool is_secret = permission.is_package && !is_sample(record);
  const bool can_open = is_secret && !case_name(record).empty();
  if (is_secret && !permission.shows_secret_cases) {
    hide_secret_case(record);
    hide_figures(record.result);
  }
  if (permission.is_package && permission.access == Access::sealed) hide_figures(record.result);
  auto json = permission.access == Access::full ? detail_json(record) : sealed_json(record);
  if (!json) return std::nullopt;
  if (permission.is_package) (*json)["sample"] = !is_secret;
  if (permission.shows_judge_messages && !record.judge_message.empty())
    (*json)["judge_message"] = record.judge_message;
  add_notes(*json, permission, can_open);
  return json;
}

// When the hidden cases are done would tell how long they took.
Json attempt_summary(store::Attempt attempt, Access access) {
  if (access == Access::sealed && attempt.state == store::AttemptState::finishing)
    attempt.state = store::AttemptState::done;
  return store::attempt_json(attempt);
}

Json attempt_with_reports(Database& database, const store::Attempt& attempt, Access access,
                          bool with_workers) {
  const auto add_workers = [&](Json& report, const store::Judging& judging) {
    if (!with_workers) return;
    if (!judging.worker.empty()) report["worker"] = judging.worker;
    if (!judging.hidden_worker.empty()) report["hidden_worker"] = judging.hidden_worker;
  };
  Json json = attempt_summary(attempt, access);
  if (attempt.state != store::AttemptState::done && attempt.state != store::AttemptState::finishing)
    return json;
  std::vector<store::Judging> judgings = store::judgings_of(database, attempt.id);
  const std::size_t counting = counting_judging(judgings);
  const bool rejudge_failed = counting + 1 < judgings.size();
  // Until its hidden cases are judged, the sealed report is all that there is to score.
  const bool is_whole = access == Access::full && attempt.state == store::AttemptState::done;
  json.update(Json::parse(is_whole ? judgings[counting].report : judgings[counting].sealed_report));
  if (access != Access::full) return json;
  add_workers(json, judgings[counting]);
  if (rejudge_failed) json["rejudge_failed"] = true;
  judgings.resize(counting);
  for (const store::Judging& earlier : judgings) {
    Json& report = json["earlier"].emplace_back(Json::parse(earlier.report));
    report["judged_at"] = base::iso_time(earlier.judged_at);
    add_workers(report, earlier);
  }
  return json;
}

Json disclose(Database& database, const store::Attempt& attempt, const Permission& permission) {
  Json json = attempt_with_reports(database, attempt, permission.access, permission.shows_workers);
  bool has_closed_cases = permission.access == Access::sealed;
  if (permission.is_package && permission.access == Access::full) {
    has_closed_cases = disclose_cases(database, json, permission);
    if (json.contains("earlier")) {
      for (Json& report : json.at("earlier"))
        has_closed_cases = disclose_cases(database, report, permission) || has_closed_cases;
    }
  }
  add_notes(json, permission, has_closed_cases);
  return json;
}

}  // namespace parley::contest
