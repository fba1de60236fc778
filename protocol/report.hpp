// The results that a server tells: of one case, and of a whole suite. Only the server fills them.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "protocol/verdict.hpp"

namespace parley::protocol {

// Where a case stands in its suite.
struct Place {
  int index = 0;
  std::string group;
  bool hidden = false;  // withheld during a contest
};

// The most that any run of a case took, where the server ran the program.
struct Cost {
  int cpu_time_ms = 0;
  int peak_memory_kib = 0;
};

// For a `withheld` verdict, the score, queries and calls are null in JSON and zero here.
struct CaseResult {
  std::string id;  // of the stored record
  Verdict verdict = Verdict::abandoned;
  double score = 0;  // 0..100
  int queries = 0;
  std::map<std::string, int> calls;
  std::string message;
  Trust trust = Trust::remote;
  std::optional<Place> place;
  std::optional<Cost> cost;
  std::string team_message;  // the checker's words for the author, who may always read them
  bool has_queries = true;   // false for a plain task, and while the count is withheld
};

// What a score is measured against. But for `full_marks`, a group's max_score of 0 is no bound.
enum class Goal : std::uint8_t { full_marks, highest, lowest };

struct GroupResult {
  std::string name;
  double score = 0;
  double max_score = 0;
};

struct Report {
  std::string id;  // of the stored attempt; empty for a single case
  std::string task;
  std::string seed;                      // repeats a practice suite
  Verdict verdict = Verdict::abandoned;  // accepted, or that of the first case that lost points
  double score = 0;
  Trust trust = Trust::remote;
  std::vector<GroupResult> groups;
  std::vector<CaseResult> cases;  // those that were run, in the suite's order
  std::string message;            // why no case was run
  std::string compiler_output;
  int withheld_cases = 0;     // hidden until a contest ends; the groups leave their points out
  bool samples_only = false;  // the score says nothing of a package's secret cases
  // With `lowest`, the score counts only if the verdict is accepted or partial.
  Goal goal = Goal::full_marks;
  std::optional<double> time_factor;  // that a contest set for the upload's language
};

// The points of all groups together, or 100 for a single case.
double max_score_of(const Report& report);

void to_json(nlohmann::json& json, const CaseResult& result);
void from_json(const nlohmann::json& json, CaseResult& result);
void to_json(nlohmann::json& json, const GroupResult& result);
void from_json(const nlohmann::json& json, GroupResult& result);
void to_json(nlohmann::json& json, const Report& report);
void from_json(const nlohmann::json& json, Report& report);

}  // namespace parley::protocol
