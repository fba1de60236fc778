#include "server/judge/job.hpp"

#include <cstdint>
#include <utility>

#include "server/task/bytes.hpp"
#include "server/task/scoring.hpp"

namespace parley::task::bytes {

PARLEY_FIELDS(base::SourceFile, name, text);
PARLEY_FIELDS(protocol::Place, index, group, hidden);
PARLEY_FIELDS(judge::JobCase, whole_case, place);
PARLEY_FIELDS(judge::Job, task_version, options, files, style, cases, time_factor);
PARLEY_FIELDS(protocol::Cost, cpu_time_ms, peak_memory_kib);
PARLEY_FIELDS(protocol::CaseResult, id, verdict, score, queries, calls, message, trust, place, cost,
              team_message, has_queries);
PARLEY_FIELDS(SessionRecord, result, user, attempt, task, task_version, whole_case, options,
              transcript, answer, reported_by_client, started_at, ended_at, contest, by_account,
              debug_output, judge_message, is_virtual);
PARLEY_FIELDS(protocol::GroupResult, name, score, max_score);
PARLEY_FIELDS(Mark, status, score, fault);
PARLEY_FIELDS(Grade, mark, verdict, groups, goal);
PARLEY_FIELDS(judge::JobResult, compile_error, compiler_output, sessions, grade);

}  // namespace parley::task::bytes

namespace parley::judge {
namespace {

// Fields at their defaults are not written, so those that are cannot tell the two apart.
enum class Kind : std::uint8_t { job, result };

template <class T>
std::string write_as(Kind kind, const T& value) {
  return task::bytes::write(std::pair<Kind, const T&>(kind, value));
}

template <class T>
protocol::Expected<T> read_as(Kind kind, std::string_view bytes) {
  auto marked = task::bytes::read<std::pair<Kind, T>>(bytes);
  if (!marked) return marked.error();
  if (marked->first != kind)
    return protocol::Error{protocol::code::bad_message, "the bytes are of another kind"};
  return std::move(marked->second);
}

}  // namespace

std::string to_bytes(const Job& job) { return write_as(Kind::job, job); }

std::string to_bytes(const JobResult& result) { return write_as(Kind::result, result); }

protocol::Expected<Job> job_from(std::string_view bytes) { return read_as<Job>(Kind::job, bytes); }

protocol::Expected<JobResult> job_result_from(std::string_view bytes) {
  return read_as<JobResult>(Kind::result, bytes);
}

std::vector<JobCase> cases_of(const protocol::Manifest& manifest, task::Suite suite) {
  std::vector<JobCase> cases;
  for (protocol::Place& place : task::places_of(manifest, suite)) {
    cases.push_back({std::move(suite[cases.size()].whole_case), std::move(place)});
  }
  return cases;
}

std::vector<protocol::Place> places_of(const Job& job) {
  std::vector<protocol::Place> places;
  for (const JobCase& item : job.cases) {
    if (item.place) places.push_back(*item.place);
  }
  return places;
}

protocol::Report report_of(const protocol::Manifest& manifest,
                           const std::vector<protocol::Place>& places, const JobResult& result,
                           std::vector<protocol::CaseResult> results) {
  for (const task::SessionRecord& session : result.sessions) results.push_back(session.result);

  protocol::Report report{.task = manifest.id};
  if (const auto& grade = result.grade) {
    report = {.task = manifest.id,
              .verdict = grade->verdict,
              .score = grade->mark.score,
              .groups = grade->groups,
              .cases = std::move(results),
              .message = grade->mark.fault,
              .goal = grade->goal};
  } else if (!places.empty()) {
    report = task::score_suite(manifest, places, std::move(results));
  } else if (!results.empty()) {
    report.verdict = results.front().verdict;
    report.score = results.front().score;
    report.cases = std::move(results);
  }
  if (result.compile_error) {
    report.verdict = protocol::Verdict::compile_error;
    report.message = *result.compile_error;
  }
  report.compiler_output = result.compiler_output;
  report.trust = protocol::Trust::isolated;
  return report;
}

}  // namespace parley::judge
