#include "server/contest/run_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/contest/practice_cases.hpp"
#include "server/contest/sittings.hpp"
#include "server/judge/unjudged.hpp"
#include "server/task/practice.hpp"

namespace parley::contest {
namespace {

constexpr std::size_t max_samples_of_a_run = 100;

Expected<> follow_contest(const Audience& audience, const std::string& id, RunPlan& plan) {
  const auto found = find_contest(audience.database, id);
  if (!found) return found.error();
  const Contest contest = contest_for(audience, *found);
  const std::string& task = plan.task->manifest().id;
  const ContestTask* entry = contest.find_task(task);
  if (entry == nullptr || !decide(audience, contest).lists_tasks) {
    return Error{code::unknown_task,
                 fmt::format("{} is not among the tasks that {} shows you", task, id)};
  }
  plan.options = entry->options;
  plan.rules = contest.definition;
  // An upsolve, or a spectator's practice, may be in any language.
  if (!contest.has_contestant(audience.viewer) ||
      contest.phase(audience.viewer, audience.now) == Phase::over)
    plan.rules.languages.clear();
  return {};
}

// With no seed, the same params give the same case, so that a mended program meets it again.
Expected<> add_game_case(protocol::CaseChoice choice, RunPlan& plan) {
  choice.seed = choice.seed.value_or("run");
  const auto match = task::practice_match(*plan.task, choice, plan.options);
  if (!match) return match.error();
  plan.cases.push_back({match->reveal().whole_case});
  return {};
}

Expected<> plan_game(const protocol::CaseChoice& choice, RunPlan& plan) {
  if (choice.whole_case.contains("generate")) {
    plan.kind = RunKind::stress;
    return stress_case(choice).map(
        [&](const Json& wanted) { plan.cases = {{protocol::dump(wanted)}}; });
  }
  if (!choice.whole_case.is_null() || !choice.params.is_null()) {
    plan.kind = RunKind::own_case;
    return add_game_case(choice, plan);
  }
  // A game stores no samples, so three steps of its ladder stand in for them.
  const auto& ladder = plan.task->manifest().ladder;
  for (const std::size_t quarters : {1U, 2U, 3U}) {
    const Json params = ladder.at(ladder.size() * quarters / 4);
    if (auto added = add_game_case({params, choice.seed}, plan); !added) return added;
  }
  return {};
}

Expected<> plan_samples(RunPlan& plan) {
  const task::Task& task = *plan.task;
  for (const task::Case& item : task.spec().cases) {
    if (item.is_sample() && !item.needs_output_file)
      plan.cases.push_back({protocol::dump(case_json(item))});
  }
  if (plan.cases.empty() && judge::runs_unjudged(task)) {
    plan.kind = RunKind::unjudged;
    plan.cases = judge::attached_examples(task, max_samples_of_a_run);
  }
  plan.cases.resize(std::min(plan.cases.size(), max_samples_of_a_run));
  if (!plan.cases.empty()) return {};
  return Error{code::bad_case, fmt::format("{} has no samples to run", task.manifest().id)};
}

Expected<> plan_package(const Audience& audience, const protocol::CaseChoice& choice,
                        RunPlan& plan) {
  const task::Task& task = *plan.task;
  if (task.spec().type == "output_only")
    return Error{code::forbidden, fmt::format("{} runs no program", task.manifest().id)};
  if (choice.whole_case.is_null() && choice.params.is_null()) return plan_samples(plan);
  const bool is_stress = choice.whole_case.contains("generate");
  if (!is_stress && !choice.whole_case.contains("input"))
    return Error{code::bad_case, R"(the case of a run has an "input", or a count to "generate")"};
  plan.kind = is_stress ? RunKind::stress : RunKind::own_case;
  if (auto allowed = check_run(audience, task, plan.kind); !allowed) {
    if (is_stress || !judge::runs_unjudged(task)) return allowed;
    plan.kind = RunKind::unjudged;
  }
  const auto wanted = is_stress ? stress_case(choice) : input_case(choice.whole_case);
  if (!wanted) return wanted.error();
  plan.cases = {plan.kind == RunKind::unjudged
                    ? judge::unjudged_case(wanted->at("input").get<std::string>())
                    : judge::JobCase{protocol::dump(*wanted)}};
  return {};
}

}  // namespace

Expected<RunPlan> plan_run(const Audience& audience, const task::Catalog& catalog,
                           const AttemptRequest& request) {
  const auto task = find_known_task(audience, catalog, request.task);
  if (!task) return task.error();
  const protocol::CaseChoice& choice = request.choice;
  if (request.contest && !choice.options.is_null())
    return Error{code::bad_case, "a run for a contest has that contest's options"};
  const auto options = task::read_options((*task)->manifest(), choice.options);
  if (!options) return options.error();
  RunPlan plan{.task = *task, .options = *options};
  auto planned = request.contest ? follow_contest(audience, *request.contest, plan) : Expected<>();
  if (!planned) return planned.error();
  planned =
      (*task)->has_stored_cases() ? plan_package(audience, choice, plan) : plan_game(choice, plan);
  if (!planned) return planned.error();
  return plan;
}

Expected<> check_run(const Audience& audience, const task::Task& task, RunKind kind) {
  auto open = check_open(audience.database, task, audience.viewer, audience.now);
  if (!open || !task.has_stored_cases() || kind == RunKind::samples || kind == RunKind::unjudged)
    return open;
  const WhyNot reasons = why_not(task, decide(audience, task));
  const auto& reason = kind == RunKind::stress ? reasons.stress : reasons.own_input;
  if (reason) return Error{code::forbidden, *reason};
  return {};
}

}  // namespace parley::contest
