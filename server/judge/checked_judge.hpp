// A CheckedJudge is a judge that fails closed. It tries the sandbox at once, and a language when
// that is first needed, and hands out the judge only for what has been seen to work. A trial that
// fails is repeated, and its problem is put with its remedy.
#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <thread>
#include <vector>

#include "server/judge/judge.hpp"

namespace parley::judge {

inline constexpr const char* why_no_judge = "the server was started with --judges 0";

// Its message is fit for a contestant to read.
struct NotReady : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// That the language is not installed, if so, and how to install it.
Problem absence_of(const languages::Language& language);

class CheckedJudge {
 public:
  // See Judge for the arguments. This does not throw: what goes wrong becomes a problem.
  // `takes_uploads` is only for its log.
  CheckedJudge(const task::TaskSource& tasks, const std::filesystem::path& folder,
               sandbox::SandboxSettings settings, bool takes_uploads = true);

  // By the latest trial. Each makes the first one, or waits for it.
  Problem sandbox_problem() const { return sandbox_trial_.problem(); }
  Problem problem_with(const languages::Language& language) const;
  Problem problem_with(const std::vector<base::SourceFile>& files) const;
  // It does not try the language.
  Problem known_problem_with(const languages::Language& language) const;

  // Only while there is no problem with the sandbox.
  const sandbox::Choice& sandbox_choice() const { return judge_->sandbox_choice(); }

  // Why nothing can be judged now: a failed trial, or a full disk.
  Problem present_problem() const;
  // Throws NotReady if there is such a problem, or one with the language of these files.
  void require_ready(const std::vector<base::SourceFile>& files) const;

  // Why an upload is not worth keeping. A trial that has failed is repeated first. Empty also while
  // the disk is full, and if the trial takes longer than `patience`: the upload then waits.
  Problem reason_to_refuse(const languages::Language& language, std::chrono::seconds patience);

  // For work that must be done with the judge before anything else is. It waits while the disk is
  // full. If the sandbox then fails, that is final, so that the work is never found left out.
  Problem settle_sandbox();

  // Throws the problem if these files cannot be judged.
  JobResult judge(
      const Job& job, const OnProgress& on_progress = [](double) {}, JudgePool* pool = nullptr);
  // These two throw the problem if the sandbox does not work.
  CaseContext context_for(const task::Task& task);
  CaseMaker& case_maker(const task::Task& task);

  void forget_builds() {
    if (!sandbox_problem()) judge_->forget_builds();
  }

 private:
  Problem set_up_sandbox(const task::TaskSource& tasks, const sandbox::SandboxSettings& settings);
  Problem lack_of_space() const { return judge::lack_of_space(folder_.parent_path()); }
  void keep_trying(const std::stop_token& stop);

  std::filesystem::path folder_;
  bool takes_uploads_;
  std::optional<Judge> judge_;
  std::atomic<bool> repeats_sandbox_trial_ = true;
  mutable Trial sandbox_trial_;
  mutable std::map<const languages::Language*, Trial> language_trials_;
  std::jthread trying_;
};

}  // namespace parley::judge
