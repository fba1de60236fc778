// What is kept of a ranked attempt beside its reports, and where its cases come from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/attempts.hpp"
#include "server/task/task.hpp"

namespace parley::store {

// The few figures of a report that standings need.
struct Points {
  protocol::Verdict verdict = protocol::Verdict::abandoned;
  double score = 0;
  double max_score = 0;
  std::optional<int> queries;  // empty if the task has none, or they are withheld
  std::vector<double> groups;
  bool has_judge_error = false;
  // The groups' names and points, which change with a package. Empty if they were not kept.
  std::string layout;
  // Where the lowest score wins: that score. An attempt that has one earns all points.
  std::optional<double> cost;
};

// For this folder's other queries. Empty text is no points.
std::string points_text(const Points& points);
std::optional<Points> read_points(const std::string& text);

// What an attempt counts for after its latest judging.
struct Ranking {
  Points visible;
  std::optional<Points> whole;  // empty while hidden cases are still to be judged
  bool rejudge_failed = false;
};

struct RankedAttempt {
  Attempt attempt;
  std::optional<Points> visible;  // of the visible cases, once they are judged
  std::optional<Points> whole;
  bool rejudge_failed = false;  // so the points are those of an earlier judging
  base::Time played_until{};    // of remote play that has ended
};

// Which of the attempts that have to do with a contest.
enum class AttemptKind : std::uint8_t {
  real,         // those of its standings
  in_sittings,  // the virtual ones
  ranked,       // both
  upsolves,
  best_upsolves,  // those that were kept
};

struct AttemptFilter {
  std::optional<std::string> user;
  std::optional<std::string> task;
  std::optional<std::string> before;  // an attempt's id
  std::optional<int> count;
  AttemptKind kind = AttemptKind::real;
};

// Newest first.
std::vector<RankedAttempt> ranked_attempts(Database& database, std::string_view contest,
                                           const AttemptFilter& filter = {});
int count_failed_rejudgings(Database& database, std::string_view contest);

// For the latest judging of the attempt that it names.
void set_sealed_report(Database& database, const protocol::Report& sealed);
// With no `whole`, the earlier one stays.
void set_points(Database& database, std::string_view attempt_id, const Ranking& ranking);

// Keeps the hashes of a package's secret cases, with those of its earlier versions.
void add_secret_cases(Database& database, const task::Task& task);
// Whether secret cases are kept for its id, even of a removed task, and it is no copy of that task,
// as copies_of() has it.
bool has_other_cases(Database& database, const task::TaskSpec& task);
// The tasks that have most of this one's secret cases, or most of whose it has. Unrelated tasks may
// well share a trivial case.
std::vector<std::string> copies_of(Database& database, std::string_view task);

// Makes the key if the database has none.
void prepare_ranked_key(Database& database);
// In hexadecimal; empty if there is none.
std::string ranked_key(Database& database);

}  // namespace parley::store
