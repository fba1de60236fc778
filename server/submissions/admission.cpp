#include "server/submissions/admission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "protocol/json.hpp"
#include "server/contest/language_rules.hpp"
#include "server/contest/practice_cases.hpp"
#include "server/judge/checked_judge.hpp"
#include "server/store/outputs.hpp"
#include "server/store/upsolves.hpp"
#include "server/submissions/upload_files.hpp"
#include "server/submissions/uploads.hpp"
#include "server/task/practice.hpp"

namespace parley::submissions {
namespace {

using protocol::Error;
using protocol::Expected;

// Empty text for a whole suite.
Expected<std::string> single_case(const contest::Audience& audience, const task::Catalog& catalog,
                                  const contest::NewAttempt& made, protocol::CaseChoice choice) {
  if (choice.whole_case.is_null() && choice.params.is_null()) return std::string();
  choice.seed = made.attempt.seed;
  if (made.task->has_stored_cases()) {
    return contest::chosen_case(audience, catalog, *made.task, choice).map([](const auto& chosen) {
      return protocol::dump(chosen);
    });
  }
  const auto match = task::practice_match(*made.task, choice, made.options);
  if (!match) return match.error();
  return match->reveal().whole_case;
}

Expected<> check_room(store::Database& database, const std::vector<std::string>& tasks,
                      const store::Attempt& attempt) {
  if (!attempt.contest.empty()) return {};
  if (store::count_queued(database, tasks, attempt.user) >= max_queued_of_a_user) {
    return Error{
        protocol::code::limit,
        fmt::format("you have {} submissions waiting, which is the limit; wait for a result",
                    max_queued_of_a_user)};
  }
  if (!attempt.by_account && store::count_queued(database, tasks, std::nullopt) >= max_queued) {
    return Error{
        protocol::code::limit,
        fmt::format("the queue has its limit of {} submissions; try again later", max_queued)};
  }
  return {};
}

Expected<> check_room_for_outputs(store::Database& database, const store::Upload& upload,
                                  const std::vector<store::Output>& outputs) {
  if (outputs.empty() && upload.single_case.empty()) return {};
  const store::Attempt& attempt = upload.attempt;
  std::int64_t size_bytes = std::ssize(upload.single_case);
  for (const store::Output& output : outputs) size_bytes += output.size_bytes;
  if (!attempt.contest.empty()) {
    size_bytes += store::ranked_output_bytes(database, attempt.contest, attempt.user);
    if (size_bytes <= max_ranked_output_mib << 20U) return {};
    return Error{protocol::code::limit,
                 fmt::format("your outputs in this contest would pass their limit of {} MiB",
                             max_ranked_output_mib)};
  }
  size_bytes += store::waiting_output_bytes(
      database, attempt.by_account ? std::optional(attempt.user) : std::nullopt);
  if (size_bytes <= max_queued_output_mib << 20U) return {};
  return Error{
      protocol::code::limit,
      fmt::format(
          "the outputs and inputs that wait would pass their limit of {} MiB; try again later",
          max_queued_output_mib)};
}

// As in CMS, a ranked upload keeps the earlier outputs that it does not replace. Not so where a
// program could be run, since they would stand in its way. Gives notes for the author.
task::Words add_earlier_outputs(store::Database& database, const task::TaskSpec& task,
                                const store::Attempt& attempt, const UploadFiles& given) {
  task::Words missing = needed_outputs(task);
  std::erase_if(missing, [&](const std::string& name) { return given.outputs.contains(name); });
  task::Words kept;
  if (!attempt.contest.empty() && !missing.empty()) {
    for (const store::Output& output : store::latest_outputs(database, attempt)) {
      if (std::erase(missing, output.name) == 0) continue;
      store::add_output(database, attempt.id, output);
      kept.push_back(output.name);
    }
  }
  task::Words notes;
  if (!kept.empty()) notes.push_back("kept from your earlier attempts: " + some_of(kept));
  if (!missing.empty()) notes.push_back("missing, so they score nothing: " + some_of(missing));
  return notes;
}

Expected<> check_judgeable(const Judges& judges, const UploadFiles& given) {
  judge::Problem cause;
  if (given.sources.empty() && !given.outputs.empty()) {
    // It needs no language, and may wait out any other problem.
    if (judges.problem(nullptr) == judge::why_no_judge) cause = judge::why_no_judge;
  } else {
    if (const auto checked = base::check_sources(given.sources); !checked) return checked.error();
    const auto language = languages::language_of(given.sources);
    if (!language) return language.error();
    cause = judges.reason_to_refuse(**language);
  }
  if (!cause) return {};
  return Error{
      protocol::code::unavailable,
      fmt::format("this server cannot judge the upload: {}. Remote play still works", *cause)};
}

}  // namespace

Expected<> prepare_source(const Judges& judges, const contest::Definition& rules,
                          const std::optional<std::string>& language, UploadFiles& given) {
  if (language) {
    const auto renamed = languages::in_language(given.sources, *language);
    if (!renamed) return renamed.error();
    given.sources = *renamed;
  }
  if (const auto allowed = contest::check_language(rules, given.sources); !allowed)
    return allowed.error();
  return check_judgeable(judges, given);
}

Expected<Receipt> Uploads::accept(const accounts::Identity& identity, UploadRequest request) {
  store::Upload upload{.style = request.style};
  const task::Task* task = nullptr;
  contest::Definition rules;  // of its contest, if it is ranked
  contest::Upsolve upsolve;
  auto receipt = context_.store.read([&](store::Database& database) -> Expected<Receipt> {
    const auto made = contest::new_attempt(database, context_.catalog, identity, request.wanted,
                                           context_.clock());
    if (!made) return made.error();
    const auto only_case = single_case({database, identity.account, made->attempt.created_at},
                                       context_.catalog, *made, request.wanted.choice);
    if (!only_case) return only_case.error();
    task = made->task;
    if (const auto& id = request.wanted.contest)
      rules = contest::find_contest(database, *id).value().definition;
    upload.attempt = made->attempt;
    upsolve = made->upsolve;
    upload.single_case = *only_case;
    return Receipt{made->attempt, made->samples_only && only_case->empty()};
  });
  if (!receipt) return receipt;
  auto given = sort_files(task->spec(), std::move(request.files));
  if (!given) return given.error();
  if (const auto fit = prepare_source(judges(), rules, request.language, *given); !fit)
    return fit.error();
  upload.files = given->sources;
  std::vector<store::Output> outputs;
  outputs.reserve(given->outputs.size());
  for (const auto& [name, bytes] : given->outputs)
    outputs.push_back({name, task::hash_of(bytes), std::ssize(bytes)});

  const auto notes =
      context_.store.write_for([&](store::Database& database) -> Expected<task::Words> {
        auto allowed = contest::check_attempt(database, identity, upload.attempt);
        if (allowed) allowed = check_room(database, context_.catalog.ids(), upload.attempt);
        if (allowed) allowed = check_room_for_outputs(database, upload, outputs);
        if (!allowed) return allowed.error();
        store::add_upload(database, upload);
        for (const std::string& id : upsolve.contests)
          store::add_upsolve(database, id, upload.attempt.id);
        for (const store::Output& output : outputs) {
          store::add_output_content(database, output.hash, given->outputs.at(output.name));
          store::add_output(database, upload.attempt.id, output);
        }
        if (!upload.single_case.empty()) return task::Words();
        return add_earlier_outputs(database, task->spec(), upload.attempt, *given);
      });
  if (!notes) return notes.error();
  receipt->notes = given->notes;
  receipt->notes.insert(receipt->notes.end(), notes->begin(), notes->end());
  if (upsolve.why_not) receipt->notes.push_back(*upsolve.why_not);
  enqueue(upload, *task, identity.address);
  return receipt;
}

}  // namespace parley::submissions
