// A Workshop is a judge that fails closed. It tries the sandbox and then each language on a thread
// of its own, and hands out the judge only for what has been seen to work.
#pragma once

#include <filesystem>
#include <future>
#include <map>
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

  // Throws the problem if these files cannot be judged.
  JobResult judge(const Job& job, const OnProgress& on_progress = [](double) {});

 private:
  std::optional<Judge> judge_;
  std::shared_future<Problem> sandbox_problem_;
  std::map<const runner::Language*, std::shared_future<Problem>> language_problems_;
  std::jthread trials_;
};

}  // namespace parley::judge
