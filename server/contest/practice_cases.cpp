#include "server/contest/practice_cases.hpp"

#include <fmt/core.h>

#include "protocol/fields.hpp"
#include "protocol/practice_limits.hpp"
#include "server/base/case_input.hpp"
#include "server/store/sessions.hpp"
#include "server/task/own_input.hpp"
#include "server/task/practice.hpp"

namespace parley::contest {
namespace {

using protocol::Json;

Expected<Json> own_input(const task::Task& task, const Permission& permission,
                         const Json& whole_case) {
  if (const auto reason = why_not(task, permission).own_input)
    return Error{code::forbidden, *reason};
  return input_case(whole_case);
}

Expected<Json> generated_cases(const task::Task& task, const Permission& permission,
                               const protocol::CaseChoice& choice) {
  if (const auto reason = why_not(task, permission).stress) return Error{code::forbidden, *reason};
  return stress_case(choice);
}

// Whoever has been shown a case may play it again, even if practice could not pick it by name.
Expected<Json> case_of_session(const Audience& audience, const task::Catalog& catalog,
                               const task::Task& task, const Json& whole_case) {
  protocol::Fields fields(whole_case, code::bad_case);
  const auto record = store::find_session(audience.database, fields.text("session"));
  if (fields.problem()) return *fields.problem();
  const Error closed{code::bad_case, fmt::format("no case of {} that is open to you has this id",
                                                 task.manifest().id)};
  if (!record || record->task != task.manifest().id) return closed;
  const Permission permission = decide(audience, {catalog, *record});
  Json played = Json::parse(record->whole_case);
  if (open_input_of(*record, permission)) return own_input(task, permission, played);
  const auto shown = open_case_of(audience.database, catalog, *record, permission);
  if (!shown) return closed;
  const auto now = task.find_case(played);
  if (now && (*now)->input == shown->item.input) return played;
  return Error{code::bad_case, "the task has changed since, and no longer has this case"};
}

}  // namespace

Expected<Json> input_case(const Json& whole_case) {
  protocol::Fields fields(whole_case, code::bad_case);
  const std::string input = fields.text("input");
  if (input.size() > protocol::max_own_input_bytes)
    fields.reject("input", fmt::format("may have {} MiB", protocol::max_own_input_bytes >> 20U));
  if (fields.problem()) return *fields.problem();
  return Json{{"input", base::as_input(input)}};
}

Expected<Json> stress_case(const protocol::CaseChoice& choice) {
  protocol::Fields fields(choice.whole_case, code::bad_case);
  const int count = fields.small_integer("generate", 1, protocol::max_generated_cases);
  const std::string seed = choice.seed.value_or("");
  return fields.result(
      Json{{"generate", count}, {"seed", seed.empty() ? task::fresh_seed() : seed}});
}

WhyNot why_not(const task::Task& task, const Permission& permission) {
  const task::TaskSpec& spec = task.spec();
  const std::string& id = spec.manifest.id;
  WhyNot reasons;
  if (const auto reason = why_only_uploads(spec)) {
    reasons.play = fmt::format("{} {}", id, *reason);
    reasons.by_hand = *reasons.play + ", so there is no conversation to type";
  } else if (!spec.wiring.input_file.empty() || !spec.wiring.output_file.empty()) {
    reasons.play = id + " gives a solution files to read or write";
  }
  reasons.own_input = task::obstacle_to_own_input(spec);
  reasons.stress = reasons.own_input;
  if (!reasons.own_input && !permission.runs_own_input) {
    reasons.own_input = fmt::format(
        "while a contest uses {}, no other input is judged, as that would tell its answer", id);
    reasons.stress = reasons.own_input;
  }
  if (spec.generators.empty()) reasons.stress = id + " has no generator, and so no random cases";
  if (!reasons.stress && !permission.runs_generators)
    reasons.stress = fmt::format("your coach has not opened the generators of {}", id);
  return reasons;
}

Expected<> check_remote_play(const task::Task& task) {
  const auto reason = why_only_uploads(task.spec());
  if (!reason) return {};
  return Error{code::forbidden, fmt::format("{} {}, so it takes only uploads; use `parley submit`",
                                            task.manifest().id, *reason)};
}

std::optional<OpenCase> open_case_of(Database& database, const task::Catalog& catalog,
                                     const task::SessionRecord& record,
                                     const Permission& permission) {
  if (permission.access != Access::full) return std::nullopt;
  const task::Task* task = catalog.find(record.task, record.task_version).value_or(nullptr);
  if (task == nullptr || !task->has_stored_cases() ||
      store::is_older_than_library(database, record.result.id))
    return std::nullopt;
  const task::Case* item = task->find_case(Json::parse(record.whole_case)).value_or(nullptr);
  if (item == nullptr || (!item->is_sample() && !permission.shows_secret_cases))
    return std::nullopt;
  return OpenCase{*task, *item};
}

std::optional<std::string> open_input_of(const task::SessionRecord& record,
                                         const Permission& permission) {
  if (permission.access != Access::full || !permission.shows_secret_cases) return std::nullopt;
  return protocol::get_if<std::string>(Json::parse(record.whole_case), "input");
}

Expected<Json> chosen_case(const Audience& audience, const task::Catalog& catalog,
                           const task::Task& task, const protocol::CaseChoice& choice) {
  const Json& whole_case = choice.whole_case;
  const Permission permission = decide(audience, task);
  if (whole_case.contains("session")) return case_of_session(audience, catalog, task, whole_case);
  if (whole_case.contains("input")) return own_input(task, permission, whole_case);
  if (whole_case.contains("generate")) return generated_cases(task, permission, choice);
  const auto named =
      whole_case.is_null()
          ? task::practice_case(task, choice.params, choice.seed.value_or(task::fresh_seed()))
          : whole_case;
  if (!named) return named.error();
  const auto found = task.find_case(*named);
  if (permission.practice == Practice::all_open || (found && (*found)->is_sample()))
    return found.map([](const task::Case* item) { return case_json(*item); });
  // The same words whether or not a secret case has that name.
  return Error{code::bad_case,
               fmt::format("only the samples of {} are open for practice, and this is none of them",
                           task.manifest().id)};
}

}  // namespace parley::contest
