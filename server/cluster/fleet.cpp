#include "server/cluster/fleet.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace parley::cluster {
namespace {

std::string mechanism_here(const judge::CheckedJudge* own_judge) try {
  if (own_judge != nullptr)
    return own_judge->sandbox_problem() ? "" : own_judge->sandbox_choice().mechanism;
  const base::TemporaryFolder folder;
  return sandbox::choose_isolation(folder.path(), {}, {}).mechanism;
} catch (const std::exception&) {
  return "";
}

std::string refusal_in(const Fitness& fitness) {
  if (fitness.reasons.empty()) return "";
  return fmt::format("gets no {}: {}", fitness.pool ? "ranked jobs" : "jobs",
                     fmt::join(fitness.reasons, "; "));
}

}  // namespace

Fleet::Fleet(base::Clock steady_clock, const judge::CheckedJudge* own_judge, int own_judges,
             const FleetSettings& settings)
    : steady_clock_(std::move(steady_clock)),
      started_at_(steady_clock_()),
      own_judge_(own_judge),
      own_meter_(own_judges),
      speed_margin_percent_(settings.speed_margin_percent),
      has_reference_worker_(!settings.reference_worker.empty()) {
  if (settings.reference_file.empty()) return;
  reference_.emplace(settings.reference_file, settings.reference_worker,
                     [own_judge] { return mechanism_here(own_judge); });
}

void Fleet::assess(WorkerView& view) const {
  const Machine& machine = view.report.machine;
  Standard standard{reference_name().value_or(""),
                    reference_ ? reference_->machine_for(machine) : machine,
                    {},
                    speed_margin_percent_};
  const auto is_in_standard = [&](const auto& toolchain) {
    return standard.machine->toolchains.contains(toolchain.first);
  };
  if (standard.machine && (standard.machine->sandbox.empty() ||
                           !std::ranges::all_of(machine.toolchains, is_in_standard))) {
    std::vector<const Machine*> voters;
    for (const auto& [id, heard] : workers_) {
      if (is_live(heard)) voters.push_back(&heard.view.report.machine);
    }
    standard.commonest = commonest_of(voters);
    // Else the first to be heard would be the majority.
    if (steady_clock_() - started_at_ < roll_call) standard.machine.reset();
  }
  view.fitness = fitness_of(view.report, standard);
  view.relative_speed.reset();
  if (standard.machine && standard.machine->speed > 0)
    view.relative_speed = machine.speed / standard.machine->speed;
}

std::string Fleet::hear(const std::string& worker, std::string_view report) {
  const auto read = report_from(report);
  if (!read) return refusal_in({.reasons = {read.error().message}});
  if (reference_) reference_->note(*read);
  const std::scoped_lock lock(mutex_);
  if (!workers_.contains(worker)) {
    std::erase_if(workers_, [&](const auto& known) { return !is_live(known.second); });
    if (workers_.size() >= max_workers)
      return refusal_in({.reasons = {fmt::format("a server takes {} workers", max_workers)}});
    spdlog::info("the worker {} has joined", read->name);
  }
  auto& [view, at, was_refused] = workers_[worker];
  view.id = worker_name(worker);
  view.report = *read;
  at = steady_clock_();
  assess(view);
  if (const auto& pool = view.fitness.pool) {
    for (const std::string& language : pool->languages) languages_seen_at_[language] = at;
  }
  // The server's own machine is still being looked at, which takes a moment.
  if (view.fitness.pool && !view.relative_speed && !has_reference_worker_) return "";
  const std::string refusal = refusal_in(view.fitness);
  // The figures in a reason move with each measurement.
  if (std::exchange(was_refused, !refusal.empty()) != !refusal.empty())
    spdlog::warn("the worker {} {}", read->name, refusal.empty() ? "gets all jobs now" : refusal);
  return refusal;
}

void Fleet::forget(const std::string& worker) {
  const std::scoped_lock lock(mutex_);
  workers_.erase(worker);
}

std::optional<Member> Fleet::find(const std::string& worker) const {
  const std::scoped_lock lock(mutex_);
  const auto found = workers_.find(worker);
  if (found == workers_.end() || !is_live(found->second)) return std::nullopt;
  const WorkerView& view = found->second.view;
  if (!view.fitness.pool) return std::nullopt;
  return Member{view.report.name, *view.fitness.pool};
}

std::vector<Pool> Fleet::pools() const {
  std::vector<Pool> pools;
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, heard] : workers_) {
    const std::optional<Pool>& pool = heard.view.fitness.pool;
    if (!pool || !is_live(heard)) continue;
    if (const auto same = std::ranges::find(pools, pool->name, &Pool::name); same != pools.end()) {
      same->judges += pool->judges;
    } else {
      pools.push_back(*pool);
    }
  }
  return pools;
}

std::optional<WorkerView> Fleet::own_view() const {
  if (own_judge_ == nullptr) return std::nullopt;
  WorkerView view{
      .report = {submissions::own_judges_name, {.version = parley_version()}, own_meter_.load()}};
  Machine& machine = view.report.machine;
  machine.problem = own_judge_->present_problem().value_or("");
  if (machine.problem.empty()) machine.sandbox = own_judge_->sandbox_choice().mechanism;
  for (const languages::Language& language : languages::languages()) {
    if (!machine.problem.empty() || !is_installed(language)) continue;
    if (const judge::Problem problem = own_judge_->known_problem_with(language)) {
      machine.broken[language.id] = *problem;
    } else {
      machine.toolchains[language.id] = "";
    }
  }
  if (!has_reference_worker_ || !reference_) {
    view.fitness = fitness_of(view.report, {.machine = machine});
    if (reference_) view.relative_speed = 1;
  } else if (const auto measured = reference_->own_machine_for(machine)) {
    machine.toolchains = measured->toolchains;
    machine.speed = measured->speed;
    const std::scoped_lock lock(mutex_);
    assess(view);
  } else {
    view.fitness = fitness_of(view.report, {.name = reference_->name()});
  }
  return view;
}

std::optional<Pool> Fleet::own_pool() const {
  const auto view = own_view();
  return view ? view->fitness.pool : std::nullopt;
}

std::vector<WorkerView> Fleet::views() const {
  std::vector<WorkerView> views;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, heard] : workers_) {
      if (is_live(heard)) views.push_back(heard.view);
    }
  }
  std::ranges::sort(views, {},
                    [](const WorkerView& view) { return std::tie(view.report.name, view.id); });
  if (auto own = own_view()) views.insert(views.begin(), std::move(*own));
  return views;
}

std::optional<std::string> Fleet::reference_name() const {
  return reference_ ? std::optional(reference_->name()) : std::nullopt;
}

bool Fleet::workers_have(const languages::Language& language) const {
  const std::scoped_lock lock(mutex_);
  const auto seen = languages_seen_at_.find(language.id);
  return seen != languages_seen_at_.end() && steady_clock_() - seen->second < language_memory;
}

bool Fleet::has_had_workers() const {
  return std::ranges::any_of(languages::languages(), std::bind_front(&Fleet::workers_have, this));
}

bool Fleet::awaits_workers() const {
  return reference_ && (steady_clock_() - started_at_ < roll_call || pools().empty());
}

}  // namespace parley::cluster
