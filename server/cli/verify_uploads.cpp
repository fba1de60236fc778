#include "server/cli/verify_uploads.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/contest/ranked.hpp"
#include "server/submissions/stage.hpp"
#include "server/task/practice.hpp"

namespace parley::cli {
namespace {

using protocol::Report;

struct Repetition {
  submissions::Stage stage;
  Report stored;
};

// With the cases, options and time factor that it had then. Fails with why it cannot be repeated.
protocol::Expected<Repetition> plan_repetition(store::Database& database,
                                               const task::Catalog& catalog,
                                               const std::string& id) {
  const auto unrepeatable = [](std::string why) {
    return protocol::Error{protocol::code::not_found, std::move(why)};
  };
  const auto upload = store::find_upload(database, id);
  if (!upload || upload->attempt.state != store::AttemptState::done)
    return unrepeatable("a running server has just pruned or queued it");
  if (!upload->single_case.empty() &&
      protocol::Json::parse(upload->single_case).contains("generate"))
    return unrepeatable("its case was generated");
  const auto task = catalog.find(upload->attempt.task, store::task_version_of(database, id));
  if (!task) return task.error();
  const auto judgings = store::judgings_of(database, id);
  const Report stored =
      protocol::Json::parse(judgings.at(contest::counting_judging(judgings)).report);
  Repetition repetition{submissions::plan_whole(database, **task, *upload), stored};
  judge::Job& job = repetition.stage.job;
  job.time_factor = stored.time_factor;
  const protocol::Manifest& manifest = (*task)->manifest();
  if ((*task)->has_stored_cases() && upload->single_case.empty()) {
    job.cases = judge::cases_of(manifest, (*task)->suite_of(stored.samples_only));
    repetition.stage.places = places_of(job);
  }
  if (const auto session =
          stored.cases.empty() ? std::nullopt : store::find_session(database, stored.cases[0].id))
    job.options =
        task::read_options(manifest, protocol::Json::parse(session->options)).value_or(job.options);
  return repetition;
}

template <class Result>
std::string outcome_of(const Result& result) {
  return fmt::format("{} with {}", name_of(result.verdict), protocol::format_score(result.score));
}

// Empty if there is none. Times and messages vary, and are left out.
std::string difference_of(const Report& stored, const Report& again) {
  const auto index_of = [](const protocol::CaseResult& result) {
    return result.place ? result.place->index : 0;
  };
  std::string of_a_case;
  for (const protocol::CaseResult& kept : stored.cases) {
    const auto other = std::ranges::find(again.cases, index_of(kept), index_of);
    if (other == again.cases.end() || outcome_of(*other) == outcome_of(kept)) continue;
    of_a_case = fmt::format("; case {} was {}, and is {}", index_of(kept) + 1, outcome_of(kept),
                            outcome_of(*other));
    break;
  }
  if (of_a_case.empty() && outcome_of(stored) == outcome_of(again)) return "";
  return fmt::format("stored {}, and judged again {}{}", outcome_of(stored), outcome_of(again),
                     of_a_case);
}

}  // namespace

int verify_uploads(const library::Library& library, const VerifyOptions& options) {
  store::Database database = library.folder().open();
  const std::vector<std::string> ids = store::sample_of_uploads(database, options.uploads);
  if (ids.empty()) return 0;
  const auto print = [](const std::string& line) {
    std::cout << protocol::printable(line) << '\n' << std::flush;
  };
  const auto uploads = [](int count) { return protocol::counted(count, "upload", "uploads"); };
  std::cerr << fmt::format("Judging {} again...\n", uploads(static_cast<int>(ids.size())));
  spdlog::set_level(spdlog::level::err);  // the command prints the problems itself
  const library::ScratchFolder scratch = library.scratch_folder();
  judge::CheckedJudge checked_judge(library.catalog(), scratch.path() / "work",
                                    library.sandbox_settings(options.cgroup));
  int judged = 0;
  int differing = 0;
  std::map<std::string, int> unjudged;  // by reason
  for (const std::string& id : ids) {
    const auto repetition =
        database.snapshot([&] { return plan_repetition(database, library.catalog(), id); });
    if (!repetition) {
      ++unjudged[repetition.error().message];
      continue;
    }
    const auto& [task, attempt, places, job, has_later_stage] = repetition->stage;
    std::string difference;
    try {
      const judge::JobResult result = checked_judge.judge(job);
      difference = difference_of(repetition->stored, report_of(task.manifest(), places, result));
    } catch (const judge::NotReady& problem) {
      ++unjudged[problem.what()];
      continue;
    } catch (const std::runtime_error& fault) {
      difference = fmt::format("the judge fails on it: {}", fault.what());
    }
    ++judged;
    if (difference.empty()) continue;
    ++differing;
    print(fmt::format("upload {} of {} to version {} of {}: {}", id, attempt.user,
                      task.manifest().version, attempt.task, difference));
  }
  print(fmt::format(
      "Judged {} again: {}.", uploads(judged),
      differing == 0 ? "none differs" : protocol::counted(differing, "differs", "differ")));
  for (const auto& [reason, count] : unjudged)
    print(fmt::format("Could not judge {}: {}.", uploads(count), reason));
  return differing;
}

}  // namespace parley::cli
