#include "server/judge/job.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <string>

#include "protocol/json.hpp"

namespace parley::judge {
namespace {

using protocol::Verdict;

template <class T>
T any() {
  return *rc::gen::arbitrary<T>();
}

// With NULs, and bytes that are no UTF-8.
std::string any_bytes() { return *rc::gen::container<std::string>(rc::gen::arbitrary<char>()); }

Verdict any_verdict() {
  return static_cast<Verdict>(*rc::gen::inRange(0, static_cast<int>(Verdict::withheld)));
}

std::optional<protocol::Place> any_place() {
  if (any<bool>()) return std::nullopt;
  return protocol::Place{any<int>(), any_bytes(), any<bool>()};
}

Job any_job() {
  Job job{
      .task_version = any_bytes(),
      .options = {{any_bytes(), any<int>()}},
      .style = any<bool>() ? base::Style::stdio : base::Style::functions,
  };
  for (int i = *rc::gen::inRange(0, 4); i > 0; --i) job.files.push_back({any_bytes(), any_bytes()});
  for (int i = *rc::gen::inRange(0, 4); i > 0; --i) job.cases.push_back({any_bytes(), any_place()});
  return job;
}

task::SessionRecord any_record() {
  task::SessionRecord record{.result = {.id = any_bytes(),
                                        .verdict = any_verdict(),
                                        .score = any<double>() / 3,
                                        .queries = any<int>(),
                                        .calls = {{any_bytes(), any<int>()}},
                                        .message = any_bytes(),
                                        .place = any_place(),
                                        .team_message = any_bytes(),
                                        .has_queries = any<bool>()},
                             .transcript = any_bytes(),
                             .started_at = base::Time(base::Duration(any<std::int64_t>())),
                             .debug_output = any_bytes(),
                             .judge_message = any_bytes()};
  if (any<bool>()) record.result.cost = {any<int>(), any<int>()};
  return record;
}

TEST(Job, ItIsReadBackWholeFromItsBytes) {
  EXPECT_TRUE(rc::check([] {
    const Job job = any_job();
    const Job read = job_from(to_bytes(job)).value();
    RC_ASSERT(to_bytes(read) == to_bytes(job));
    RC_ASSERT(read.task_version == job.task_version);
    RC_ASSERT(read.options == job.options);
    RC_ASSERT(read.style == job.style);
    RC_ASSERT(read.cases.size() == job.cases.size());
    for (std::size_t i = 0; i < job.files.size(); ++i)
      RC_ASSERT(read.files.at(i).text == job.files[i].text);
    for (std::size_t i = 0; i < job.cases.size(); ++i)
      RC_ASSERT(read.cases[i].place.has_value() == job.cases[i].place.has_value());
  }));
}

TEST(Job, AResultIsReadBackWholeFromItsBytes) {
  EXPECT_TRUE(rc::check([] {
    JobResult result{.compiler_output = any_bytes(), .sessions = {any_record(), any_record()}};
    if (any<bool>()) result.compile_error = any_bytes();
    if (any<bool>()) {
      result.grade = {{any_verdict(), any<double>(), any_bytes()},
                      any_verdict(),
                      {{any_bytes(), any<double>() / 7, 100}}};
    }
    const JobResult read = job_result_from(to_bytes(result)).value();
    RC_ASSERT(to_bytes(read) == to_bytes(result));
    RC_ASSERT(read.compile_error == result.compile_error);
    RC_ASSERT(read.grade.has_value() == result.grade.has_value());
    const task::SessionRecord& sent = result.sessions[1];
    const task::SessionRecord& got = read.sessions.at(1);
    RC_ASSERT(protocol::Json(got.result) == protocol::Json(sent.result));
    RC_ASSERT(got.result.score == sent.result.score);
    RC_ASSERT(got.debug_output == sent.debug_output);
    RC_ASSERT(got.judge_message == sent.judge_message);
    RC_ASSERT(got.started_at == sent.started_at);
  }));
}

TEST(Job, BytesThatAreCutShortOrOfAnotherKindAreRefused) {
  const std::string bytes = to_bytes(Job{"version", {{"n", 5}}, {{"a.py", "print(1)"}}});
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_EQ(job_from(bytes.substr(0, size)).error().code, "bad_message") << size;
  EXPECT_FALSE(job_from(bytes + 'x'));
  EXPECT_FALSE(job_from(to_bytes(JobResult())));
  EXPECT_FALSE(job_result_from(bytes));
}

TEST(Job, ASolutionThatDoesNotCompileEarnsNothingInGroupsThatItWouldNotHaveMet) {
  const protocol::Manifest manifest{.groups = {{"sample", 0}, {"secret", 100}}};
  const auto report = report_of(manifest, {{0, "sample"}}, {.compile_error = "no main"});
  EXPECT_EQ(report.verdict, Verdict::compile_error);
  EXPECT_EQ(report.score, 0);
}

}  // namespace
}  // namespace parley::judge
