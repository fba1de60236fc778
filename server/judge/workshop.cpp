#include "server/judge/workshop.hpp"

#include <spdlog/spdlog.h>

namespace parley::judge {

Workshop::Workshop(const game::Catalog& catalog, const std::filesystem::path& folder,
                   SandboxSettings settings) {
  // Deferred, so that a language which someone waits for need not wait for the others' trials.
  sandbox_problem_ =
      std::async(std::launch::deferred, [=, this, &catalog, settings = std::move(settings)] {
        try {
          const Judge& judge = judge_.emplace(catalog, folder, settings);
          // Otherwise the languages would get the blame.
          if (const Problem full = judge.lack_of_space())
            return Problem(fmt::format("{}. Make room, and start the server again", *full));
          return try_sandbox(judge.sandbox());
        } catch (const std::exception& failure) {
          return Problem(fmt::format("the sandbox cannot be set up: {}", failure.what()));
        }
      });
  for (const runner::Language& language : runner::languages()) {
    language_problems_[&language] = std::async(std::launch::deferred, [this, &language] {
      return sandbox_problem() ? sandbox_problem() : try_language(*judge_, language);
    });
  }
  trials_ = std::jthread([this](const std::stop_token& stop) {
    if (sandbox_problem()) return spdlog::warn("uploads are refused: {}", *sandbox_problem());
    for (const runner::Language& language : runner::languages()) {
      if (stop.stop_requested()) return;
      if (const Problem& problem = problem_with(language)) spdlog::warn("{}", *problem);
    }
  });
}

const Problem& Workshop::problem_with(const runner::Language& language) const {
  return language_problems_.at(&language).get();
}

Problem Workshop::problem_known_within(std::chrono::seconds patience,
                                       const runner::Language& language) {
  std::unique_lock lock(asked_mutex_);
  std::shared_future<Problem>& asked = asked_[&language];
  if (!asked.valid()) {
    asked = std::async(std::launch::async, [this, &language] { return problem_with(language); });
  }
  const std::shared_future<Problem> trial = asked;
  lock.unlock();
  return trial.wait_for(patience) == std::future_status::ready ? trial.get() : Problem();
}

PackageBench Workshop::bench_for(const package::PackageTask& task) {
  if (const Problem& problem = sandbox_problem()) throw std::runtime_error(*problem);
  return judge_->bench_for(task);
}

JobResult Workshop::judge(const Job& job, const OnProgress& on_progress) {
  const auto language = runner::language_of(job.files);
  if (!language) throw std::runtime_error(language.error().message);
  if (const Problem& problem = problem_with(**language)) throw std::runtime_error(*problem);
  return judge_->judge(job, on_progress);
}

}  // namespace parley::judge
