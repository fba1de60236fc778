// The Judge compiles and runs uploaded programs, always in the sandbox. Several threads may each
// judge a job at once. It never touches the database.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>

#include "server/judge/build_cache.hpp"
#include "server/judge/case_context.hpp"
#include "server/judge/job.hpp"
#include "server/judge/judge_pool.hpp"
#include "server/judge/own_case.hpp"
#include "server/judge/task_programs.hpp"
#include "server/judge/trial.hpp"
#include "server/languages/language.hpp"
#include "server/sandbox/isolation.hpp"

namespace parley::judge {

// While the disk of this folder is too full to build on.
Problem lack_of_space(const std::filesystem::path& folder);

class Judge {
 public:
  // `folder` is for this object alone, and whatever is in it is removed, now and at the end.
  // Throws NoIsolation if no sandbox works.
  Judge(const task::TaskSource& tasks, const std::filesystem::path& folder,
        const sandbox::SandboxSettings& settings);
  ~Judge();

  // Throws if the judge is at fault. Equal source is compiled once. The job may borrow from `pool`.
  JobResult judge(
      const Job& job, const OnProgress& on_progress = [](double) {}, JudgePool* pool = nullptr);
  // The same, on a task that the source need not have. It compiles afresh, as a trial must.
  JobResult judge(const task::Task& task, const Job& job, const OnProgress& on_progress);

  // Builds the task's own programs the first time, and throws BrokenPackage if they do not
  // build.
  CaseContext context_for(const task::Task& task);

  // The task must outlive the judge.
  CaseMaker& case_maker(const task::Task& task);

  void forget_builds() { builds_.clear(); }

  const sandbox::Sandbox& sandbox() const { return sandbox_; }
  const sandbox::Choice& sandbox_choice() const { return choice_; }

 private:
  JobResult judge_with(BuildCache& builds, const task::Task& task, const Job& job,
                       const OnProgress& on_progress, JudgePool* pool);
  languages::Built build(const task::Task& task, const languages::Language& language,
                         const std::vector<base::SourceFile>& sources, base::Style style,
                         const std::filesystem::path& folder);
  JobResult run(const task::Task& task, const languages::Program& program, const Job& job,
                const OnProgress& on_progress, JudgePool* pool);
  // Once, when the first source asks for it.
  void precompile_for(const languages::Language& language,
                      const std::vector<base::SourceFile>& files);

  const task::TaskSource& tasks_;
  std::filesystem::path folder_;
  sandbox::Choice choice_;
  const sandbox::Isolation& sandbox_ = *choice_.sandbox;
  std::once_flag precompiled_;
  BuildCache builds_{folder_};
  std::mutex programs_mutex_;
  std::map<task::Hash, TaskPrograms> programs_;  // by their version
  std::mutex case_makers_mutex_;
  std::map<task::Hash, CaseMaker> case_makers_;  // by the task's version
};

}  // namespace parley::judge
