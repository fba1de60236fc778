// A Job is all that is needed to judge one submission, and a JobResult is all that comes of it.
// Both are plain values that name no path and no row, and can be carried to another machine.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/source.hpp"
#include "server/task/record.hpp"
#include "server/task/task.hpp"

namespace parley::judge {

struct JobCase {
  std::string whole_case;                // JSON
  std::optional<protocol::Place> place;  // empty for a case on its own
};

struct Job {
  task::Hash task_version;
  task::Settings options;
  std::vector<base::SourceFile> files;
  base::Style style = base::Style::functions;
  std::vector<JobCase> cases;  // in the order of the task's suite
  // A contest's, over the task's CPU time. It replaces the language's own.
  std::optional<double> time_factor;
};

struct JobResult {
  std::optional<std::string> compile_error;
  std::string compiler_output;
  // In the order of the cases, with ids but no user. An all-or-nothing group ends at its first
  // failure.
  std::vector<task::SessionRecord> sessions;
  std::optional<task::Grade> grade;  // of a suite of stored cases
};

// Called before each run with the share of the job that is done, in 0..1. If it throws, the job
// ends with that exception.
using OnProgress = std::function<void(double)>;

// Only the same Parley reads them back. That fails with `bad_message` if the bytes are not whole.
std::string to_bytes(const Job& job);
std::string to_bytes(const JobResult& result);
protocol::Expected<Job> job_from(std::string_view bytes);
protocol::Expected<JobResult> job_result_from(std::string_view bytes);

std::vector<JobCase> cases_of(const protocol::Manifest& manifest, task::Suite suite);

// None for a case on its own.
std::vector<protocol::Place> places_of(const Job& job);

// Fills all but the id and the seed. If the suite was judged in parts, `places` are those of all
// parts, and `results` those of the earlier ones.
protocol::Report report_of(const protocol::Manifest& manifest,
                           const std::vector<protocol::Place>& places, const JobResult& result,
                           std::vector<protocol::CaseResult> results = {});

}  // namespace parley::judge
