// The loop of every job: grading asks for the cases that can still matter, and the task's type runs
// them. Idle judges work ahead, which changes nothing in the result.
#pragma once

#include "server/judge/case_context.hpp"
#include "server/judge/job.hpp"
#include "server/judge/judge_pool.hpp"
#include "server/languages/program.hpp"

namespace parley::judge {

// `pool` may be null.
JobResult run_job(const CaseContext& context, const languages::Program& program, const Job& job,
                  const OnProgress& on_progress, JudgePool* pool = nullptr);

}  // namespace parley::judge
