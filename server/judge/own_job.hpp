// The jobs whose case is not stored: {"input":TEXT}, and {"generate":COUNT,"seed":TEXT}, which is
// a stress test. Each gives one record.
#pragma once

#include "server/judge/job.hpp"
#include "server/judge/own_case.hpp"
#include "server/languages/program.hpp"

namespace parley::judge {

bool is_own_job(const Job& job);

// A stress test's record is that of the smallest input that lost points, or else has no input. Its
// case says how many were `tried`.
JobResult run_own_job(CaseMaker& maker, const languages::Program& program, const Job& job,
                      const OnProgress& on_progress);

// The same for a game, which has only stress tests.
JobResult stress_game(const CaseContext& context, const languages::Program& program, const Job& job,
                      const OnProgress& on_progress);

}  // namespace parley::judge
