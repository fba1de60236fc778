// A TaskType is how the processes of a case are wired.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "server/judge/checker.hpp"
#include "server/judge/job.hpp"
#include "server/judge/judge_pool.hpp"
#include "server/judge/sandboxed_solution.hpp"
#include "server/judge/solution_endpoint.hpp"
#include "server/judge/text_transcript.hpp"
#include "server/languages/play.hpp"
#include "server/languages/program.hpp"

namespace parley::judge {

// The solution of a job, ready to run.
struct Upload {
  const languages::Program& program;  // with no language, if there are only outputs
  const std::vector<base::SourceFile>& files;
  const task::Settings& options;
  // These two are for a type that runs several cases together.
  JudgePool* pool;                                    // may be null
  std::function<void(double cases_done)> before_run;  // on the job's own judge
};

// Runs the first of `cases`. A type with no stored cases may run the next ones with it, and gives
// the results in order.
using RunCase = std::vector<PlayedCase>(const CaseContext& context, const Upload& upload,
                                        std::span<const JobCase> cases);

// One run of a solution, on a stored case.
struct Pass {
  const CaseContext& context;
  const task::Case& item;
  SolutionEndpoint& solution;
  Checker& checker;
  TextTranscript& transcript;
  // All of its processes, of which `solution` is the first. Empty if that runs elsewhere.
  std::deque<SandboxedSolution>& copies;
  int number = 1;
};

// The solution's failure, where that decides. Else whether the checker accepts.
using PassResult = std::variant<languages::Fault, bool>;
using PlayPass = PassResult(const Pass& pass);

PlayPass play_batch_pass;
// The rest of that, for a solution that has been started.
PlayPass check_whole_output;

struct TaskType {
  RunCase* run_case;
  PlayPass* play_pass = nullptr;  // of a type with stored cases
  bool has_queries = false;       // the lines that the solution writes are queries
};

// The one that the task names.
const TaskType& type_of(const task::Task& task);

// Marks a record as that of a program which the server ran.
void add_isolated_run(task::SessionRecord& record, const languages::RunLog& log);

}  // namespace parley::judge
