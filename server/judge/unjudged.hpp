// An unjudged job only shows what a program prints for an input. Nothing of the task's takes part
// that a solver could not download, so it tells no secret even during a contest.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "server/judge/case_context.hpp"
#include "server/judge/job.hpp"
#include "server/languages/language.hpp"
#include "server/languages/program.hpp"

namespace parley::judge {

// Whether a program in this language, or else in any, runs alone or with a public grader.
bool runs_unjudged(const task::Task& task, const languages::Language& language);
bool runs_unjudged(const task::Task& task);

JobCase unjudged_case(const std::string& input);
// Of a task whose samples are for its public grader, and none of its cases.
std::vector<JobCase> attached_examples(const task::Task& task, std::size_t max_count);

bool is_unjudged(const Job& job);

// What such a job is built and run with, in place of its task. That must outlive it.
task::Task without_judge(const task::Task& task, const Job& job);

// In the context of without_judge(). A program that ends well gets the verdict `withheld`.
JobResult run_unjudged(const CaseContext& context, const languages::Program& program,
                       const Job& job, const OnProgress& on_progress);

}  // namespace parley::judge
