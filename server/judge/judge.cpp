#include "server/judge/judge.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "server/judge/job_run.hpp"
#include "server/judge/own_job.hpp"
#include "server/judge/solution_build.hpp"
#include "server/judge/unjudged.hpp"

namespace parley::judge {
namespace {

namespace fs = std::filesystem;

fs::path emptied(const fs::path& folder) {
  fs::remove_all(folder);
  fs::create_directories(folder);
  fs::permissions(folder, fs::perms::owner_all);
  return fs::absolute(folder);
}

// Why the task does not take this source, if it does not.
Problem refusal_of(const task::Task& task, const languages::Language& language,
                   const std::vector<base::SourceFile>& files) {
  const task::SourceRules& rules = task.spec().source_rules;
  const std::string& id = task.manifest().id;
  if (!takes(task, language))
    return fmt::format("{} takes only {}", id, rules.languages_as_written);
  std::size_t size_bytes = 0;
  for (const base::SourceFile& file : files) size_bytes += file.text.size();
  if (size_bytes <= rules.max_bytes) return std::nullopt;
  return fmt::format("{} takes at most {} KiB of source", id, rules.max_bytes >> 10U);
}

// All of a job's files but its outputs.
std::vector<base::SourceFile> sources_in(const task::Task& task, const Job& job) {
  std::vector<base::SourceFile> sources;
  for (const base::SourceFile& file : job.files) {
    if (std::ranges::count(task.spec().cases, file.name, &task::Case::output_name) == 0)
      sources.push_back(file);
  }
  return sources;
}

languages::Program with_time_factor(languages::Program program, const task::Task& task,
                                    double factor) {
  const auto limit =
      std::chrono::round<std::chrono::milliseconds>(task.manifest().limits.cpu_time * factor);
  for (auto& [role, run] : program.runs)
    run.limits.cpu_time = std::max(limit, std::chrono::milliseconds(1));
  return program;
}

// The task's version stands for its included files, flags and limits.
task::Hash build_key_of(const task::Task& task, const languages::Language& language,
                        const std::vector<base::SourceFile>& sources, base::Style style) {
  std::string all = fmt::format("{} {} {}", task.version(), language.id, static_cast<int>(style));
  for (const auto& [name, text] : sources) all += ' ' + task::hash_of(name) + task::hash_of(text);
  return task::hash_of(all);
}

}  // namespace

Problem lack_of_space(const std::filesystem::path& folder) {
  constexpr std::uintmax_t min_free_mib = 32;
  std::error_code unknown;
  if (std::filesystem::space(folder, unknown).available >= min_free_mib << 20U || unknown)
    return std::nullopt;
  return fmt::format("the server's disk is full: judging needs {} MiB of free space", min_free_mib);
}

Judge::Judge(const task::TaskSource& tasks, const fs::path& folder,
             const sandbox::SandboxSettings& settings)
    : tasks_(tasks),
      folder_(emptied(folder)),
      choice_(sandbox::choose_isolation(folder_, settings, languages::toolchains())) {}

Judge::~Judge() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Judge::precompile_for(const languages::Language& language,
                           const std::vector<base::SourceFile>& files) {
  if (language.precompile == nullptr) return;
  const auto includes_it = [&](const base::SourceFile& file) {
    return file.text.find(language.slow_header) != std::string::npos;
  };
  if (std::ranges::none_of(files, includes_it)) return;
  std::call_once(precompiled_, [&] {
    const base::TemporaryFolder work(folder_);
    const languages::Recipe recipe = language.precompile();
    const auto ending = compile(language, recipe, sandbox_, work.path());
    if (!ending || !ending->is_clean()) {
      return spdlog::warn("cannot precompile {}, so compiling is slower: {}", language.slow_header,
                          ending ? ending->debug_output : ending.error().message);
    }
    for (const base::SourceFile& source : recipe.files) fs::remove(work.path() / source.name);
    for (const auto& made : fs::directory_iterator(work.path())) {
      fs::rename(made, sandbox_.precompiled_folder() / made.path().filename());
    }
  });
}

CaseContext Judge::context_for(const task::Task& task) {
  static const std::map<std::string, sandbox::RunSpec> none;
  if (task.spec().programs.empty()) return {task, none, sandbox_, folder_};
  const task::Hash key = version_of_programs(task.spec());
  const std::scoped_lock lock(programs_mutex_);
  const TaskPrograms& programs = programs_.try_emplace(key, task, sandbox_, folder_).first->second;
  return {task, programs.runs, sandbox_, folder_};
}

CaseMaker& Judge::case_maker(const task::Task& task) {
  const std::scoped_lock lock(case_makers_mutex_);
  return case_makers_.try_emplace(task.version(), *this, task, folder_).first->second;
}

JobResult Judge::run(const task::Task& task, const languages::Program& program, const Job& job,
                     const OnProgress& on_progress, JudgePool* pool) {
  const languages::Program timed =
      job.time_factor ? with_time_factor(program, task, *job.time_factor) : program;
  if (is_unjudged(job)) return run_unjudged(context_for(task), timed, job, on_progress);
  if (!is_own_job(job)) return run_job(context_for(task), timed, job, on_progress, pool);
  return task.has_stored_cases() ? run_own_job(case_maker(task), timed, job, on_progress)
                                 : stress_game(context_for(task), timed, job, on_progress);
}

languages::Built Judge::build(const task::Task& task, const languages::Language& language,
                              const std::vector<base::SourceFile>& sources, base::Style style,
                              const fs::path& folder) {
  precompile_for(language, sources);
  precompile_for(language, included_in(task, language));
  const auto built = build_solution(task, sources, style, sandbox_, folder);
  if (!built) throw std::runtime_error(built.error().message);
  if (std::holds_alternative<languages::CompileError>(*built)) {
    if (const auto problem = lack_of_space(folder_)) throw std::runtime_error(*problem);
  }
  return *built;
}

JobResult Judge::judge(const Job& job, const OnProgress& on_progress, JudgePool* pool) {
  const task::Task& task = tasks_.task_of(job.task_version);
  if (is_unjudged(job))
    return judge_with(builds_, without_judge(task, job), job, on_progress, nullptr);
  return judge_with(builds_, task, job, on_progress, pool);
}

JobResult Judge::judge(const task::Task& task, const Job& job, const OnProgress& on_progress) {
  BuildCache own(folder_);
  return judge_with(own, task, job, on_progress, nullptr);
}

JobResult Judge::judge_with(BuildCache& builds, const task::Task& task, const Job& job,
                            const OnProgress& on_progress, JudgePool* pool) {
  on_progress(0);
  const std::vector<base::SourceFile> sources = sources_in(task, job);
  if (sources.empty() && !job.files.empty()) return run(task, {}, job, on_progress, pool);
  const auto language = languages::language_of(sources);
  if (!language) return {language.error().message};
  if (const Problem refusal = refusal_of(task, **language, sources)) return {refusal};
  const auto held = builds.get(
      build_key_of(task, **language, sources, job.style),
      [&](const fs::path& folder) { return build(task, **language, sources, job.style, folder); });
  if (const auto* error = std::get_if<languages::CompileError>(&held->built))
    return {error->message, error->compiler_output};
  return run(task, std::get<languages::Program>(held->built), job, on_progress, pool);
}

}  // namespace parley::judge
