// A Workshop is a judge that fails closed. It tries the sandbox and then each language on a thread
// of its own, and hands out the judge only for what has been seen to work.
#pragma once

#include <chrono>
#include <filesystem>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "server/judge/findings.hpp"

namespace parley::judge {

class Workshop {
 public:
  // See Judge for the arguments. This does not throw: what goes wrong becomes a problem.
  Workshop(const game::Catalog& catalog, const std::filesystem::path& folder,
           SandboxSettings settings);

  // Each waits until its trial is over.
  const Problem& sandbox_problem() const { return sandbox_problem_.get(); }
  const Problem& problem_with(const runner::Language& language) const;
  // Empty also if the language's trial takes longer than `patience`.
  Problem problem_known_within(std::chrono::seconds patience, const runner::Language& language);

  // Why nothing can be judged now: the sandbox's problem, or a full disk, which may pass.
  Problem present_problem() const {
    return sandbox_problem() ? sandbox_problem() : judge_->lack_of_space();
  }

  // Throws the problem if these files cannot be judged.
  JobResult judge(const Job& job, const OnProgress& on_progress = [](double) {});
  // Throws the problem if the sandbox does not work.
  PackageBench bench_for(const package::PackageTask& task);

 private:
  std::optional<Judge> judge_;
  std::shared_future<Problem> sandbox_problem_;
  std::map<const runner::Language*, std::shared_future<Problem>> language_problems_;
  std::jthread trials_;
  std::mutex asked_mutex_;
  // Each waits for a trial on a thread of its own, so that whoever asked can stop waiting.
  std::map<const runner::Language*, std::shared_future<Problem>> asked_;
};

}  // namespace parley::judge
