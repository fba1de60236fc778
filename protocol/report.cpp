#include "protocol/report.hpp"

#include "protocol/json.hpp"

namespace parley::protocol {
namespace {

// A verdict that is newer than this client is no fault of the contestant's that it could name.
Verdict verdict_in(const Json& json) {
  return verdict_named(json.at("verdict").get<std::string>()).value_or(Verdict::judge_error);
}

Trust trust_in(const Json& json) { return trust_named(json.at("trust").get<std::string>()); }

}  // namespace

double max_score_of(const Report& report) {
  double sum = 0;
  for (const GroupResult& group : report.groups) sum += group.max_score;
  return report.groups.empty() ? 100 : sum;
}

void to_json(Json& json, const CaseResult& result) {
  const bool withheld = result.verdict == Verdict::withheld;
  json = Json::object();
  json["id"] = result.id;
  json["verdict"] = name_of(result.verdict);
  json["score"] = withheld ? Json() : score_json(result.score);
  json["queries"] = withheld || !result.has_queries ? Json() : Json(result.queries);
  json["calls"] = withheld ? Json() : Json(result.calls);
  json["message"] = result.message;
  if (!result.team_message.empty()) json["team_message"] = result.team_message;
  json["trust"] = name_of(result.trust);
  if (result.cost) {
    json["cpu_time_ms"] = result.cost->cpu_time_ms;
    json["peak_memory_kib"] = result.cost->peak_memory_kib;
  }
  if (result.place) {
    json["index"] = result.place->index;
    json["group"] = result.place->group;
    json["hidden"] = result.place->hidden;
  }
}

void from_json(const Json& json, CaseResult& result) {
  result = {.id = json.at("id"),
            .verdict = verdict_in(json),
            .score = get_if<double>(json, "score").value_or(0),
            .queries = get_if<int>(json, "queries").value_or(0),
            .message = json.at("message"),
            .trust = trust_in(json),
            .team_message = json.value("team_message", ""),
            .has_queries = get_if<int>(json, "queries").has_value()};
  if (!json.at("calls").is_null()) json.at("calls").get_to(result.calls);
  if (json.contains("cpu_time_ms"))
    result.cost = Cost{json.at("cpu_time_ms"), json.at("peak_memory_kib")};
  if (json.contains("index")) {
    result.place = Place{json.at("index"), json.at("group"), json.at("hidden")};
  }
}

void to_json(Json& json, const GroupResult& result) {
  json = {{"name", result.name},
          {"score", score_json(result.score)},
          {"max_score", score_json(result.max_score)}};
}

void from_json(const Json& json, GroupResult& result) {
  result = {json.at("name"), json.at("score"), json.at("max_score")};
}

void to_json(Json& json, const Report& report) {
  json = {{"task", report.task},
          {"verdict", name_of(report.verdict)},
          {"score", score_json(report.score)},
          {"trust", name_of(report.trust)},
          {"groups", report.groups},
          {"cases", report.cases}};
  if (!report.id.empty()) json["id"] = report.id;
  if (!report.seed.empty()) json["seed"] = report.seed;
  if (report.withheld_cases > 0) json["withheld_cases"] = report.withheld_cases;
  if (report.samples_only) json["samples_only"] = true;
  put_if(json, "time_factor", report.time_factor);
  if (report.goal != Goal::full_marks)
    json["goal"] = report.goal == Goal::highest ? "highest" : "lowest";
  if (!report.message.empty()) json["message"] = report.message;
  if (!report.compiler_output.empty()) json["compiler_output"] = report.compiler_output;
}

void from_json(const Json& json, Report& report) {
  report = {.id = json.value("id", ""),
            .task = json.at("task"),
            .seed = json.value("seed", ""),
            .verdict = verdict_in(json),
            .score = json.at("score"),
            .trust = trust_in(json),
            .message = json.value("message", ""),
            .compiler_output = json.value("compiler_output", ""),
            .withheld_cases = json.value("withheld_cases", 0),
            .samples_only = json.value("samples_only", false)};
  if (json.contains("goal"))
    report.goal = json.at("goal") == "lowest" ? Goal::lowest : Goal::highest;
  if (json.contains("time_factor")) report.time_factor = json.at("time_factor").get<double>();
  json.at("groups").get_to(report.groups);
  json.at("cases").get_to(report.cases);
}

}  // namespace parley::protocol
