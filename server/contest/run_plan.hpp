// Turns a request for a run, which tries a program out and is no attempt, into its cases and rules.
// What is open, decide() says.
#pragma once

#include <cstdint>
#include <vector>

#include "server/contest/new_attempt.hpp"
#include "server/judge/job.hpp"

namespace parley::contest {

enum class RunKind : std::uint8_t {
  samples,
  own_case,
  unjudged,  // the judge has no part in it, so it tells nothing that the task's page does not
  stress,
};

struct RunPlan {
  const task::Task* task = nullptr;
  RunKind kind = RunKind::samples;
  std::vector<judge::JobCase> cases;
  task::Settings options;
  Definition rules;  // of languages: those of the request's contest, if it names one
};

// With no case or params, it is of the samples. An input that may not or cannot be judged is run
// unjudged, where the task allows that.
Expected<RunPlan> plan_run(const Audience& audience, const task::Catalog& catalog,
                           const AttemptRequest& request);

// Asks again, since a contest may have closed the task while the run waited.
Expected<> check_run(const Audience& audience, const task::Task& task, RunKind kind);

}  // namespace parley::contest
