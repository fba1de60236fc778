// The judges, as the server sees them.
#pragma once

#include <functional>
#include <vector>

#include "server/judge/trial.hpp"
#include "server/languages/language.hpp"
#include "server/submissions/job_queue.hpp"

namespace parley::submissions {

// After so many faults of the judge, or crashes of the server, a judging is a judge_error.
inline constexpr int max_failures = 3;
inline constexpr int max_crashes = 10;

// Hidden cases have judges of their own.
constexpr int hidden_judges_for(int judges) { return (judges + 1) / 2; }

// What its author is told then.
inline constexpr const char* judge_failure =
    "the judge failed, through no fault of this solution; the server's log has the cause";

// The functions may wait for a trial.
struct Judges {
  JobQueue& queue;
  JobQueue& hidden_queue;  // for hidden cases, so that slow ones delay no feedback
  // Why uploads cannot be judged now: those in a language, or with null, all of them.
  std::function<judge::Problem(const languages::Language*)> problem;
  // Why an upload is not even worth keeping.
  std::function<judge::Problem(const languages::Language&)> reason_to_refuse;
  // As `problem`, but it does not try the language.
  std::function<judge::Problem(const languages::Language&)> known_problem;
  // Why no judge would take such a job from the queue now. It does not wait.
  std::function<judge::Problem(const Needs&)> obstacle = [](const Needs&) { return std::nullopt; };
  std::function<bool(const languages::Language&)> is_offered = languages::is_installed;
  bool has_workers = false;  // then a problem of all uploads only makes them wait

  judge::Problem problem_with(const std::vector<base::SourceFile>& source) const {
    if (judge::Problem of_all = problem(nullptr)) return of_all;
    return problem(languages::language_of(source).value_or(nullptr));
  }
};

}  // namespace parley::submissions
