#include "server/contest/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/accounts/labels.hpp"
#include "server/contest/event_feed.hpp"
#include "server/contest/redaction.hpp"
#include "server/contest/scoring.hpp"
#include "server/contest/zip_writer.hpp"
#include "server/store/outputs.hpp"
#include "server/store/uploads.hpp"

namespace parley::contest {
namespace {

using protocol::Row;

std::string cell_text(const Json& object, const std::string& key) {
  // A namesake goes by her label.
  const Json value =
      object.value(key == "name" && object.contains("label") ? "label" : key, Json());
  if (value.is_null()) return "";
  if (key.ends_with("score") || key.ends_with("upsolved"))
    return protocol::format_score(value.get<double>());
  return value.is_string() ? value.get<std::string>() : value.dump();
}

// Oldest first.
Json all_attempts(const View& view) {
  Json attempts = attempts_json(view, {}).value();
  std::reverse(attempts.begin(), attempts.end());
  std::map<std::string, std::string> labels;  // by username
  for (const auto& list : {accounts::labelled(store::all_accounts(view.database)),
                           accounts_in_standings(view.database, view.contest)}) {
    for (const accounts::Account& account : list) labels[account.username] = account.label;
  }
  for (Json& attempt : attempts) {
    const ContestTask* task = view.contest.find_task(attempt.at("task").get<std::string>());
    attempt["name"] = labels[attempt.at("user").get<std::string>()];
    attempt["honour_system"] =
        task != nullptr && task->honour_system && attempt.at("trust") == "remote";
  }
  return attempts;
}

std::string attempts_csv(const View& view) {
  const Row keys = {"id",    "created_at",    "user",   "name",    "task",
                    "trust", "honour_system", "state",  "charged", "verdict",
                    "score", "max_score",     "queries"};
  std::vector<Row> rows = {keys};
  for (const Json& attempt : all_attempts(view)) rows.push_back(cells_of(attempt, keys));
  return csv_of(rows);
}

// Each is written as soon as it is read, since reports take much more memory as values than as
// text.
std::string attempts_text(const View& view) {
  std::string text = "{\"attempts\":[";
  const char* separator = "\n";
  for (Json json : all_attempts(view)) {
    const auto attempt =
        store::find_attempt(view.database, json.at("id").get<std::string>()).value();
    const Permission permission = decide(view, {view.catalog, attempt});
    json.update(
        attempt_with_reports(view.database, attempt, permission.access, permission.shows_workers));
    text += std::exchange(separator, ",\n") + protocol::dump(json);
  }
  return text + "\n]}\n";
}

std::string sources_zip(const View& view) {
  const std::string& id = view.contest.definition.id;
  ZipWriter zip;
  zip.add({id, "attempts.csv"}, attempts_csv(view), view.now);
  std::map<std::pair<std::string, std::string>, int> count_of_user_and_task;
  std::map<Row, task::Hash> latest_outputs;  // by user, task and name
  for (const Json& json : all_attempts(view)) {
    const auto upload = store::find_upload(view.database, json.at("id").get<std::string>());
    if (!upload || decide(view, {view.catalog, upload->attempt}).access != Access::full) continue;
    const store::Attempt& attempt = upload->attempt;
    const std::string folder =
        fmt::format("{:02}-{}", ++count_of_user_and_task[{attempt.user, attempt.task}], attempt.id);
    for (const base::SourceFile& file : upload->files)
      zip.add({id, attempt.user, attempt.task, folder, file.name}, file.text, attempt.created_at);
    for (const store::Output& output : store::outputs_of(view.database, attempt.id)) {
      // Outputs are large, and most are those of the attempt before.
      task::Hash& latest = latest_outputs[{attempt.user, attempt.task, output.name}];
      if (std::exchange(latest, output.hash) == output.hash) continue;
      zip.add({id, attempt.user, attempt.task, folder, output.name},
              store::content_of(view.database, output), attempt.created_at);
    }
  }
  return zip.finish();
}

// At the end of each row, and only once somebody has upsolved, so that no other column moves.
void add_upsolved_columns(std::vector<Row>& rows, const Json& standings) {
  const Json& contestants = standings.at("rows");
  const auto has_upsolved = [](const Json& row) { return row.contains("with_upsolved"); };
  if (std::none_of(contestants.begin(), contestants.end(), has_upsolved)) return;
  auto row = rows.begin();
  row->emplace_back("with upsolved");
  for (const Json& task : standings.at("tasks"))
    row->push_back(cell_text(task, "id") + " upsolved");
  for (const Json& contestant : contestants) {
    (++row)->push_back(cell_text(contestant, has_upsolved(contestant) ? "with_upsolved" : "score"));
    for (const Json& cell : contestant.at("tasks")) row->push_back(cell_text(cell, "upsolved"));
  }
}

struct Kind {
  std::string_view name;
  const char* content_type;
  std::string (*bytes_of)(const View&);
};

constexpr std::array<Kind, 6> kinds = {{
    {"standings.csv", "text/csv; charset=utf-8",
     [](const View& view) {
       Row more = {"attempts", "pending"};
       if (is_pass_fail(view.contest.definition)) more.emplace_back("first");
       return csv_of(standings_rows(view, more));
     }},
    {"standings.json", "application/json",
     [](const View& view) {
       Json standings = standings_json(view);
       standings.erase("virtual_rows");
       return protocol::dump(standings) + '\n';
     }},
    {"attempts.csv", "text/csv; charset=utf-8", attempts_csv},
    {"attempts.json", "application/json", attempts_text},
    {"sources.zip", "application/zip", sources_zip},
    {event_feed_name, "application/x-ndjson", event_feed},
}};

}  // namespace

std::vector<std::string> export_names() {
  std::vector<std::string> names;
  names.reserve(kinds.size());
  for (const Kind& kind : kinds) names.emplace_back(kind.name);
  return names;
}

Expected<Export> export_contest(const View& view, std::string_view name) {
  if (const auto allowed = accounts::require_organiser(view.viewer); !allowed)
    return allowed.error();
  for (const Kind& kind : kinds) {
    if (kind.name != name) continue;
    return Export{fmt::format("{}-{}", view.contest.definition.id, name), kind.content_type,
                  kind.bytes_of(view)};
  }
  return Error{code::not_found,
               fmt::format("there is no export \"{}\"; the exports are {}",
                           protocol::shorten(name, 64), fmt::join(export_names(), ", "))};
}

// Without the byte order mark, Excel does not read UTF-8.
std::string csv_of(const std::vector<Row>& rows) {
  std::string text = "\xEF\xBB\xBF";
  for (const Row& row : rows) text += protocol::csv_line(row);
  return text;
}

Row cells_of(const Json& object, const Row& keys) {
  Row cells;
  for (const std::string& key : keys) cells.push_back(cell_text(object, key));
  return cells;
}

Row total_keys(const Definition& definition) {
  Row keys = {"rank", "username", "name", "score"};
  if (is_pass_fail(definition)) keys.insert(keys.end(), {"solved", "penalty"});
  return keys;
}

std::vector<Row> standings_rows(const View& view, const Row& more_keys) {
  const Json standings = standings_json(view);
  const Definition& definition = view.contest.definition;
  const Row keys = total_keys(definition);
  Row task_keys = is_pass_fail(definition) ? Row{"minute", "rejected"} : Row{"score", "queries"};
  task_keys.insert(task_keys.end(), more_keys.begin(), more_keys.end());
  std::vector<Row> rows = {keys};
  std::vector<Row> keys_by_task;
  for (const Json& task : standings.at("tasks")) {
    const auto has_cost = [&, position = keys_by_task.size()](const Json& contestant) {
      return contestant.at("tasks").at(position).contains("cost");
    };
    Row& own_keys = keys_by_task.emplace_back(task_keys);
    const Json& contestants = standings.at("rows");
    if (std::any_of(contestants.begin(), contestants.end(), has_cost))
      own_keys.emplace_back("cost");
    for (const std::string& key : own_keys) {
      const bool is_on_trust = key == task_keys.front() && task.at("honour_system").get<bool>();
      rows.front().push_back(fmt::format("{} {}{}", cell_text(task, "id"), key,
                                         is_on_trust ? " (honour system)" : ""));
    }
  }
  for (const Json& contestant : standings.at("rows")) {
    Row& row = rows.emplace_back(cells_of(contestant, keys));
    for (std::size_t i = 0; i < keys_by_task.size(); ++i) {
      for (const std::string& key : keys_by_task[i])
        row.push_back(cell_text(contestant.at("tasks").at(i), key));
    }
  }
  add_upsolved_columns(rows, standings);
  return rows;
}

}  // namespace parley::contest
