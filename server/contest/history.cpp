#include "server/contest/history.hpp"

#include <fmt/core.h>

#include <charconv>

#include "server/contest/redaction.hpp"
#include "server/store/history.hpp"
#include "server/store/sessions.hpp"

namespace parley::contest {
namespace {

constexpr int entries_on_a_page = 50;

std::string cursor_of(const store::HistoryEntry& entry) {
  return fmt::format("{}-{}", entry.time.time_since_epoch().count(), entry.id);
}

Expected<store::HistoryEntry> entry_at(const std::string& cursor) {
  std::int64_t ms = 0;
  const auto [dash, error] = std::from_chars(cursor.data(), cursor.data() + cursor.size(), ms);
  if (error != std::errc() || *dash != '-')
    return Error{code::bad_message, "before must be the `next` of an earlier page of the history"};
  return store::HistoryEntry{Time(Duration(ms)), dash + 1};
}

Expected<accounts::Account> owner_of(const Audience& audience, const HistoryRequest& request) {
  const accounts::Viewer& viewer = audience.viewer;
  if (!viewer) return Error{code::unauthorized, "log in to see your history"};
  if (!request.user || accounts::key_of(*request.user) == accounts::key_of(viewer->username))
    return *viewer;
  if (!viewer->is_organiser)
    return Error{code::forbidden, "only an organiser may see another's history"};
  return accounts::find_account(audience.database, *request.user);
}

std::optional<Json> attempt_entry(const Audience& audience, const task::Catalog& catalog,
                                  const std::string& id) {
  const store::Attempt attempt = store::find_attempt(audience.database, id).value();
  const Access access = decide(audience, {catalog, attempt}).access;
  if (access == Access::none) return std::nullopt;
  Json json = attempt_summary(attempt, access);
  json["kind"] = attempt.trust == protocol::Trust::isolated ? "upload" : "suite";
  const Json whole = attempt_with_reports(audience.database, attempt, access);
  if (!whole.contains("verdict")) return json;
  const protocol::Report report = whole;
  json.update({{"verdict", whole.at("verdict")}, {"score", whole.at("score")}});
  if (report.goal == protocol::Goal::full_marks)
    json["max_score"] = protocol::score_json(max_score_of(report));
  if (report.samples_only) json["samples_only"] = true;
  if (report.cases.size() == 1 && !report.cases.front().place) json["single_case"] = true;
  return json;
}

std::optional<Json> game_entry(const Audience& audience, const task::Catalog& catalog,
                               const std::string& id) {
  const auto record = store::find_session(audience.database, id);
  if (!record || decide(audience, {catalog, *record}).access != Access::full) return std::nullopt;
  return Json{{"kind", "game"},
              {"id", id},
              {"user", record->user},
              {"task", record->task},
              {"trust", name_of(record->result.trust)},
              {"state", "done"},
              {"created_at", base::iso_time(record->started_at)},
              {"verdict", name_of(record->result.verdict)},
              {"score", protocol::score_json(record->result.score)}};
}

}  // namespace

Expected<Json> history_json(const Audience& audience, const task::Catalog& catalog,
                            const HistoryRequest& request) {
  const auto owner = owner_of(audience, request);
  if (!owner) return owner.error();
  store::HistoryFilter filter{owner->username, request.task, {}, entries_on_a_page + 1};
  if (request.before) {
    const auto before = entry_at(*request.before);
    if (!before) return before.error();
    filter.before = *before;
  }
  std::vector<store::HistoryEntry> entries = store::history_of(audience.database, filter);
  Json json = {{"username", owner->username},
               {"name", owner->name},
               {"entries", Json::array()},
               {"next", nullptr}};
  if (entries.size() > entries_on_a_page) {
    entries.pop_back();
    json["next"] = cursor_of(entries.back());
  }
  for (const store::HistoryEntry& entry : entries) {
    if (auto shown = (entry.is_attempt ? attempt_entry : game_entry)(audience, catalog, entry.id))
      json["entries"].push_back(std::move(*shown));
  }
  return json;
}

}  // namespace parley::contest
