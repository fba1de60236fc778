#include "server/task/record.hpp"

#include "protocol/json.hpp"

namespace parley::task {

using protocol::Json;

Json summary_json(const SessionRecord& record) {
  Json json = record.result;
  json["user"] = record.user;
  json["task"] = record.task;
  json["reported_by_client"] = record.reported_by_client;
  json["started_at"] = base::iso_time(record.started_at);
  json["ended_at"] = base::iso_time(record.ended_at);
  if (!record.attempt.empty()) json["attempt"] = record.attempt;
  if (!record.contest.empty()) json["contest"] = record.contest;
  if (record.is_virtual) json["virtual"] = true;
  return json;
}

Json detail_json(const SessionRecord& record) {
  Json json = summary_json(record);
  json["task_version"] = record.task_version;
  json["case"] = Json::parse(record.whole_case);
  json["options"] = Json::parse(record.options);
  json["transcript"] = Json::parse(record.transcript);
  json["answer"] = record.answer;
  if (record.result.cost) json["debug_output"] = record.debug_output;
  return json;
}

std::string message_for_judges(const SessionRecord& record) {
  const protocol::CaseResult& result = record.result;
  if (record.judge_message.empty()) return result.message;
  const bool is_checkers = result.verdict == protocol::Verdict::wrong_answer || result.score > 0;
  if (is_checkers && result.team_message.empty()) return record.judge_message;
  return result.message + (is_checkers ? "\n" : ": ") + record.judge_message;
}

}  // namespace parley::task
