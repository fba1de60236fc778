// Judges an upload to a built-in task.
#pragma once

#include <functional>

#include "runner/program.hpp"
#include "server/judge/job.hpp"
#include "server/judge/sandbox.hpp"

namespace parley::judge {

// Fills the result's sessions.
void judge_on_games(const game::Task& task, const Sandbox& sandbox, const runner::Program& program,
                    const Job& job, const std::function<void(double)>& on_progress,
                    JobResult& result);

}  // namespace parley::judge
