#include <fmt/format.h>

#include <algorithm>

#include "client/adapter/solution.hpp"
#include "client/cli/common.hpp"
#include "client/cli/json_input.hpp"
#include "client/cli/progress_line.hpp"
#include "client/cli/report_view.hpp"
#include "client/sdk/tasks.hpp"

namespace parley::cli {
namespace {

using protocol::Manifest;
using protocol::Report;

// A reference spends its time waiting for the server, so this is not tied to the number of cores.
constexpr int reference_threads = 64;

protocol::CaseChoice choice_of(const PlayFlags& flags) {
  return {.params = object_in_flag("--params", flags.params),
          .seed = flags.seed,
          .whole_case = flags.case_file ? object_in_file(*flags.case_file) : protocol::Json(),
          .options = object_in_flag("--options", flags.options)};
}

// The server names the field and the rule; only the client knows where the user wrote them.
[[noreturn]] void rethrow_with_source(const sdk::Failure& failure, const PlayFlags& flags) {
  std::vector<std::string> sources;
  if (flags.case_file) sources.push_back(*flags.case_file);
  if (flags.params) sources.emplace_back("--params");
  if (flags.options) sources.emplace_back("--options");
  const bool about_input =
      failure.code() == protocol::code::bad_case || failure.code() == protocol::code::limit;
  if (!about_input || sources.empty()) throw sdk::Failure(failure);
  throw std::runtime_error(fmt::format("{}: {}", fmt::join(sources, " or "), failure.what()));
}

void require_task(const protocol::Welcome& welcome, const std::string& task) {
  if (std::ranges::find(welcome.tasks, task) != welcome.tasks.end()) return;
  throw std::runtime_error(fmt::format("the server has no task \"{}\"; its tasks are {}", task,
                                       fmt::join(welcome.tasks, ", ")));
}

sdk::Player reference_player(const std::string& task) {
  const adapter::Solution* solution = adapter::find_reference(task);
  if (solution == nullptr) {
    throw std::runtime_error(fmt::format("this client has no reference solution for \"{}\"", task));
  }
  return [solution](sdk::RemoteSession& session) { adapter::play(*solution, session); };
}

Report play_one(sdk::Client& client, const Manifest& task, const protocol::CaseChoice& choice,
                const sdk::Player& player) {
  const protocol::CaseResult result = client.play_case(task, choice, player);
  return {.task = task.id,
          .seed = choice.seed.value_or(""),
          .verdict = result.verdict,
          .score = result.score,
          .trust = result.trust,
          .cases = {result}};
}

Report play_all(sdk::Client& client, const Manifest& task, const protocol::CaseChoice& choice,
                const sdk::Player& player) {
  ProgressLine line;
  return client.play_suite(task,
                           {.seed = choice.seed,
                            .options = choice.options,
                            .threads = reference_threads,
                            .on_progress = [&](const sdk::Progress& now) { line.show(now); }},
                           player);
}

int exit_status_of(const Report& report) {
  if (report.verdict == protocol::Verdict::judge_error) return exit_failure;
  return report.verdict == protocol::Verdict::accepted ? exit_success : exit_lost_points;
}

}  // namespace

int play(const CommonFlags& common, const PlayFlags& flags) {
  const protocol::CaseChoice choice = choice_of(flags);
  const sdk::Server server = server_of(common);
  sdk::Client client(server, identity_of(common));
  require_task(client.welcome(), flags.task);
  const Manifest task = sdk::task(server, flags.task).manifest;
  const sdk::Player player = reference_player(task.id);

  Report report;
  try {
    report = flags.case_file || flags.params ? play_one(client, task, choice, player)
                                             : play_all(client, task, choice, player);
  } catch (const sdk::Failure& failure) {
    rethrow_with_source(failure, flags);
  }
  fmt::print("{}", common.json ? protocol::dump(report) + "\n" : describe(report, task));
  return exit_status_of(report);
}

}  // namespace parley::cli
