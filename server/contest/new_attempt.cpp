#include "server/contest/new_attempt.hpp"

#include <fmt/core.h>

#include "server/contest/practice_cases.hpp"
#include "server/contest/ranked.hpp"
#include "server/contest/sittings.hpp"
#include "server/task/practice.hpp"

namespace parley::contest {
namespace {

Expected<task::Settings> ranked_options(Database& database, const accounts::Identity& identity,
                                        const AttemptRequest& request,
                                        const store::Attempt& attempt) {
  const auto& [params, seed, whole_case, options] = request.choice;
  if (!params.is_null() || seed || !whole_case.is_null() || !options.is_null()) {
    return Error{code::bad_case, "a ranked attempt takes no seed, case, params or options"};
  }
  return admit(database, identity.account, attempt);
}

bool is_in_sitting(const Audience& author, const std::optional<std::string>& contest_id) {
  if (!contest_id) return false;
  const auto contest = find_contest(author.database, *contest_id);
  return contest && contest_for(author, *contest).is_virtual;
}

// Gives whether it meets only the samples.
Expected<bool> check_stored_practice(const Audience& author, const task::Task& task,
                                     const store::Attempt& attempt) {
  const bool is_upload = attempt.trust == protocol::Trust::isolated;
  if (const auto allowed = check_open(author.database, task, author.viewer, author.now); !allowed)
    return allowed.error();
  if (const auto allowed = check_remote_play(task); !allowed && !is_upload) return allowed.error();
  const std::size_t case_count = suite_for(author.database, task, attempt).size();
  if (case_count > 0) return is_samples_only(task, case_count);
  return Error{code::bad_case,
               task.manifest().id + " has no samples, and its other cases are " +
                   (is_upload ? "closed to practice while a contest uses it"
                              : "only for uploads outside a contest; use `parley submit`")};
}

}  // namespace

Expected<NewAttempt> new_attempt(Database& database, const task::Catalog& catalog,
                                 const accounts::Identity& identity, const AttemptRequest& request,
                                 Time now) {
  const Audience author{database, identity.account, now};
  auto task = catalog.find(request.task);
  // For an error that names no closed task. It may also have been added this very moment.
  if (!task) task = known_tasks(author, catalog).find(request.task);
  if (!task) return task.error();
  const protocol::Manifest& manifest = (*task)->manifest();
  const bool is_upload = request.trust == protocol::Trust::isolated;
  store::Attempt attempt{
      .id = base::fresh_id(),
      .user = identity.name,
      .task = manifest.id,
      .trust = request.trust,
      .state = is_upload ? store::AttemptState::queued : store::AttemptState::playing,
      .created_at = now,
      .contest = request.contest.value_or(""),
      .by_account = identity.account.has_value(),
      .is_virtual = is_in_sitting(author, request.contest)};
  auto options = request.contest ? ranked_options(database, identity, request, attempt)
                                 : task::read_options(manifest, request.choice.options);
  if (!options) return options.error();
  Upsolve upsolve;
  if (is_upload && !request.contest) upsolve = plan_upsolve(author, **task, request.choice);
  if (!upsolve.contests.empty()) {
    attempt.upsolved_contest = upsolve.contests.front();
    *options = upsolve.options;
  }
  attempt.options = protocol::dump(task::options_json(manifest, *options));
  const bool is_drawn = contest_of_cases(attempt).empty() && has_calls(manifest) &&
                        request.choice.whole_case.is_null();
  attempt.seed = request.choice.seed.value_or(is_drawn ? task::fresh_seed() : "");
  const Expected<bool> samples_only = (*task)->has_stored_cases() && !request.contest
                                          ? check_stored_practice(author, **task, attempt)
                                          : Expected<bool>(false);
  if (!samples_only) return samples_only.error();
  return NewAttempt{std::move(attempt), *task, std::move(*options), *samples_only,
                    std::move(upsolve)};
}

Expected<> check_attempt(Database& database, const accounts::Identity& identity,
                         const store::Attempt& attempt) {
  const auto present = accounts::refreshed(database, identity);
  if (!present) return present.error();
  if (present->name != attempt.user)
    return Error{code::conflict, "your account was renamed just now; try again"};
  if (attempt.contest.empty()) return {};
  const auto account = accounts::account_of_token(database, identity.token);
  if (!account) return account.error();
  if (const auto allowed = admit(database, *account, attempt); !allowed) return allowed.error();
  return {};
}

Practice practice_of(Database& database, const task::Task& task, const store::Attempt& attempt,
                     Time now) {
  const bool is_organisers_upload = attempt.trust == protocol::Trust::isolated &&
                                    attempt.by_account &&
                                    accounts::is_organiser(database, attempt.user);
  if (is_organisers_upload) return Practice::all_open;
  const accounts::Viewer author =
      attempt.by_account ? accounts::Viewer(accounts::Account{attempt.user}) : std::nullopt;
  return decide({database, author, now}, task).practice;
}

task::Suite suite_for(Database& database, const task::Task& task, const store::Attempt& attempt) {
  if (!contest_of_cases(attempt).empty()) return ranked_suite(database, task, attempt);
  if (!task.has_stored_cases()) return task::practice_suite(task, attempt.seed);
  const Practice practice = practice_of(database, task, attempt, attempt.created_at);
  // Playing remotely reveals a case.
  const bool meets_all = attempt.trust == protocol::Trust::isolated
                             ? practice != Practice::samples_only
                             : practice == Practice::all_open;
  return task.suite_of(!meets_all);
}

std::string remote_score_note(const task::Task& task, std::size_t case_count) {
  if (is_samples_only(task, case_count)) {
    return "this score is for the samples alone, as playing a case reveals it; the secret cases "
           "judge only an upload, with `parley submit`";
  }
  if (!task.spec().has_points) return "";
  return "this score says only whether every case is accepted; `parley submit` gives the task's "
         "own points";
}

bool is_samples_only(const task::Task& task, std::size_t case_count) {
  return case_count < task.spec().cases.size();
}

}  // namespace parley::contest
