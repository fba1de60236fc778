#include "server/store/ranked.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>

#include "protocol/json.hpp"
#include "server/base/random.hpp"
#include "server/store/sql.hpp"

namespace parley::store {

using protocol::Json;
using protocol::Verdict;

std::string points_text(const Points& points) {
  Json json = {{"verdict", name_of(points.verdict)},
               {"score", points.score},
               {"max_score", points.max_score},
               {"queries", points.queries ? Json(*points.queries) : Json()},
               {"groups", points.groups},
               {"judge_error", points.has_judge_error},
               {"layout", points.layout}};
  if (points.cost) json["cost"] = *points.cost;
  return protocol::dump(json);
}

std::optional<Points> read_points(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const Json json = Json::parse(text);
  const Verdict verdict = protocol::verdict_named(json.at("verdict").get<std::string>()).value();
  return Points{verdict,
                json.at("score"),
                json.at("max_score"),
                protocol::get_if<int>(json, "queries"),
                json.at("groups").get<std::vector<double>>(),
                json.value("judge_error", verdict == Verdict::judge_error),
                json.value("layout", ""),
                protocol::get_if<double>(json, "cost")};
}

std::vector<RankedAttempt> ranked_attempts(Database& database, std::string_view contest,
                                           const AttemptFilter& filter) {
  // In the order of AttemptKind. One user's upsolves are found faster among her own practice.
  const auto kinds = std::to_array<const char*>({
      "contest = ?1 AND NOT is_virtual",
      "contest = ?1 AND is_virtual",
      "contest = ?1",
      filter.user ? "contest = '' AND EXISTS (SELECT 1 FROM upsolves "
                    "WHERE attempt = id AND upsolves.contest = ?1)"
                  : "id IN (SELECT attempt FROM upsolves WHERE contest = ?1)",
      filter.user ? "contest = '' AND EXISTS (SELECT 1 FROM upsolves "
                    "WHERE attempt = id AND upsolves.contest = ?1 AND is_kept = 1)"
                  : "id IN (SELECT attempt FROM upsolves WHERE contest = ?1 AND is_kept = 1)",
  });
  const auto sql = fmt::format(
      "SELECT {}, visible_points, final_points, rejudge_failed, "
      "iif(trust = 'remote', (SELECT judged_at FROM judgings WHERE attempt = attempts.id), 0) "
      "FROM attempts WHERE {} {} {} {} ORDER BY number DESC LIMIT ?5",
      attempt_columns, kinds.at(static_cast<std::size_t>(filter.kind)),
      filter.user ? "AND user = ?2" : "", filter.task ? "AND task = ?3" : "",
      filter.before ? "AND number < (SELECT number FROM attempts WHERE id = ?4)" : "");
  Rows rows = database.query(sql, contest, filter.user, filter.task, filter.before,
                             filter.count.value_or(-1));
  // Parsing is most of the work, and a contest's attempts have few different results.
  std::unordered_map<std::string, std::optional<Points>> parsed;
  const auto points_of = [&](std::string text) {
    const auto [known, is_new] = parsed.try_emplace(std::move(text));
    if (is_new) known->second = read_points(known->first);
    return known->second;
  };
  return rows.all([&](Rows& row) {
    return RankedAttempt{read_attempt(row), points_of(row.text()), points_of(row.text()),
                         row.flag(), row.time()};
  });
}

int count_failed_rejudgings(Database& database, std::string_view contest) {
  return static_cast<int>(database.number(
      "SELECT count(*) FROM attempts WHERE contest = ? AND rejudge_failed", contest));
}

void set_sealed_report(Database& database, const protocol::Report& sealed) {
  database.run(
      "UPDATE judgings SET sealed_report = ? "
      "WHERE number = (SELECT max(number) FROM judgings WHERE attempt = ?)",
      protocol::dump(sealed), sealed.id);
}

void set_points(Database& database, std::string_view attempt_id, const Ranking& ranking) {
  const auto& [visible, whole, rejudge_failed] = ranking;
  database.run(
      "UPDATE attempts SET visible_points = ?, final_points = coalesce(?, final_points), "
      "rejudge_failed = ? WHERE id = ?",
      points_text(visible), whole ? std::optional(points_text(*whole)) : std::nullopt,
      rejudge_failed, attempt_id);
}

void add_secret_cases(Database& database, const task::Task& task) {
  for (const task::Case& item : task.spec().cases) {
    if (item.is_sample()) continue;
    database.run("INSERT OR IGNORE INTO secret_cases VALUES (?,?)", task.manifest().id,
                 item.input + item.answer);
  }
}

bool has_other_cases(Database& database, const task::TaskSpec& task) {
  const std::string& id = task.manifest.id;
  std::set<std::string> own;
  for (const task::Case& item : task.cases) {
    if (!item.is_sample()) own.insert(item.input + item.answer);
  }
  const std::vector<std::string> kept =
      database.query("SELECT hash FROM secret_cases WHERE task = ?", id).all(&Rows::text);
  const auto shared =
      std::ranges::count_if(kept, [&](const auto& hash) { return own.contains(hash); });
  return !kept.empty() && 2 * shared <= std::min(std::ssize(kept), std::ssize(own));
}

std::vector<std::string> copies_of(Database& database, std::string_view task) {
  Rows rows = database.query(
      "SELECT other.task FROM secret_cases AS own JOIN secret_cases AS other USING (hash) "
      "WHERE own.task = ?1 GROUP BY other.task HAVING 2 * count(*) > min("
      "(SELECT count(*) FROM secret_cases WHERE task = ?1), "
      "(SELECT count(*) FROM secret_cases WHERE task = other.task))",
      task);
  return rows.all(&Rows::text);
}

void prepare_ranked_key(Database& database) {
  database.run("INSERT INTO ranked_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM ranked_key)",
               base::fresh_id(base::Key().size()));
}

std::string ranked_key(Database& database) {
  return database.query("SELECT key FROM ranked_key").first(&Rows::text).value_or("");
}

}  // namespace parley::store
