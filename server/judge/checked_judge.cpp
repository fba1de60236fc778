#include "server/judge/checked_judge.hpp"

#include <spdlog/spdlog.h>

#include <functional>
#include <set>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/base/rest.hpp"
#include "server/games/registry.hpp"
#include "server/task/practice.hpp"

namespace parley::judge {
namespace {

using namespace std::chrono_literals;

std::string one_line(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \n") + 1);
  return protocol::printable(protocol::shorten(text, 400));
}

// Compiles and plays the language's starter. The sandbox must work.
Problem try_language(Judge& judge, const languages::Language& language) {
  const task::Task& task = *games::built_in().front();
  const protocol::Manifest& manifest = task.manifest();
  std::string cause;
  try {
    const Job job{.options = task::read_options(manifest, nullptr).value(),
                  .files = {starter_for(language, manifest)},
                  .cases = {{protocol::dump(task::practice_case(task, nullptr, "trial").value())}}};
    const JobResult result = judge.judge(task, job, [](double) {});
    if (result.compile_error) {
      cause = result.compiler_output;
    } else {
      // The starter returns at once, and does nothing else.
      const task::SessionRecord& session = result.sessions.at(0);
      if (protocol::Json::parse(session.transcript).back().at("type") == "return")
        return std::nullopt;
      cause = session.result.message + ". " + session.debug_output;
    }
  } catch (const std::exception& failure) {
    cause = failure.what();
  }
  return fmt::format("{} does not work in the sandbox ({}). {}", language.title, one_line(cause),
                     how_to_install(language));
}

}  // namespace

Problem absence_of(const languages::Language& language) {
  if (is_installed(language)) return std::nullopt;
  return fmt::format("{} is not installed. {}", language.title, how_to_install(language));
}

CheckedJudge::CheckedJudge(const task::TaskSource& tasks, const std::filesystem::path& folder,
                           sandbox::SandboxSettings settings, bool takes_uploads)
    : folder_(std::filesystem::absolute(folder)),
      takes_uploads_(takes_uploads),
      sandbox_trial_([this, &tasks, settings = std::move(settings)] {
        return set_up_sandbox(tasks, settings);
      }) {
  for (const languages::Language& language : languages::languages()) {
    language_trials_.try_emplace(&language, [this, &language] {
      // Otherwise the language would get the blame.
      if (Problem full = lack_of_space()) return full;
      const Problem problem = try_language(*judge_, language);
      return problem && lack_of_space() ? lack_of_space() : problem;
    });
  }
  trying_ = std::jthread(std::bind_front(&CheckedJudge::keep_trying, this));
}

Problem CheckedJudge::set_up_sandbox(const task::TaskSource& tasks,
                                     const sandbox::SandboxSettings& settings) {
  if (!repeats_sandbox_trial_) return sandbox_problem();
  if (Problem full = lack_of_space()) return full;
  try {
    judge_.emplace(tasks, folder_, settings);
    return lack_of_space();
  } catch (const sandbox::NoIsolation& failure) {
    return lack_of_space().value_or(failure.what());
  } catch (const std::exception& failure) {
    return fmt::format("the sandbox cannot be set up: {}", failure.what());
  }
}

void CheckedJudge::keep_trying(const std::stop_token& stop) {
  std::set<const Trial*> failing;
  const auto works = [&](Trial& trial, std::string_view subject, std::string_view consequence) {
    trial.repeat_if_due();
    const Problem problem = trial.known_problem();
    if (problem && failing.insert(&trial).second) spdlog::warn("{}{}", consequence, *problem);
    if (!problem && failing.erase(&trial) > 0) spdlog::info("{} works now", subject);
    return !problem;
  };
  sandbox_trial_.problem();
  do {
    if (works(sandbox_trial_, "the sandbox", takes_uploads_ ? "uploads are refused: " : "")) {
      for (const languages::Language& language : languages::languages()) {
        if (!stop.stop_requested()) works(language_trials_.at(&language), language.title, "");
      }
    }
  } while (base::rest(stop, 1s));
}

Problem CheckedJudge::problem_with(const languages::Language& language) const {
  if (Problem problem = sandbox_problem()) return problem;
  if (Problem absence = absence_of(language)) return absence;
  return language_trials_.at(&language).problem();
}

Problem CheckedJudge::known_problem_with(const languages::Language& language) const {
  if (Problem problem = sandbox_problem()) return problem;
  return language_trials_.at(&language).known_problem();
}

Problem CheckedJudge::problem_with(const std::vector<base::SourceFile>& files) const {
  const auto language = languages::language_of(files);
  return language ? problem_with(**language) : sandbox_problem();
}

Problem CheckedJudge::present_problem() const {
  if (Problem problem = sandbox_problem()) return problem;
  return lack_of_space();
}

void CheckedJudge::require_ready(const std::vector<base::SourceFile>& files) const {
  if (const Problem problem = present_problem()) throw NotReady(*problem);
  if (const Problem problem = problem_with(files)) throw NotReady(*problem);
}

Problem CheckedJudge::reason_to_refuse(const languages::Language& language,
                                       std::chrono::seconds patience) {
  Problem problem = sandbox_problem() ? sandbox_trial_.fresh_problem(patience) : Problem();
  if (!sandbox_problem()) {
    if (Problem absence = absence_of(language)) return absence;
    problem = language_trials_.at(&language).fresh_problem(patience);
  }
  return lack_of_space() ? Problem() : problem;
}

Problem CheckedJudge::settle_sandbox() {
  if (const Problem full = lack_of_space()) spdlog::error("waiting, since {}", *full);
  while (lack_of_space()) std::this_thread::sleep_for(1s);
  if (!sandbox_problem()) return std::nullopt;
  repeats_sandbox_trial_ = !sandbox_trial_.fresh_problem(1h);
  return sandbox_problem();
}

CaseContext CheckedJudge::context_for(const task::Task& task) {
  if (const Problem problem = sandbox_problem()) throw std::runtime_error(*problem);
  return judge_->context_for(task);
}

CaseMaker& CheckedJudge::case_maker(const task::Task& task) {
  if (const Problem problem = sandbox_problem()) throw std::runtime_error(*problem);
  return judge_->case_maker(task);
}

JobResult CheckedJudge::judge(const Job& job, const OnProgress& on_progress, JudgePool* pool) {
  if (const Problem problem = problem_with(job.files)) throw std::runtime_error(*problem);
  return judge_->judge(job, on_progress, pool);
}

}  // namespace parley::judge
