#include "client/cli/solution_player.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <system_error>

#include "client/cli/by_hand.hpp"
#include "client/cli/output.hpp"
#include "client/cli/report_view.hpp"
#include "client/cli/scheduler.hpp"
#include "client/cli/text_by_hand.hpp"
#include "client/cli/user_files.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;

// A reference spends its time waiting for the server, so this is not tied to the number of cores.
constexpr int reference_threads = 64;

bool is_executable(const fs::path& path) {
  return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path);
}

// Before any session opens, so that a typo leaves no verdict on the server.
void require_command(const std::string& name) {
  const bool is_path = name.find('/') != std::string::npos;
  if (is_path && is_executable(name)) return;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; !is_path && std::getline(folders, folder, ':');) {
    if (is_executable(fs::path(folder) / name)) return;
  }
  const bool is_here = access(name.c_str(), F_OK) == 0;
  std::string cause = is_path ? "there is no such file" : "there is no such command";
  if (is_here && !is_path) cause += fmt::format("; for the file in this folder, type ./{}", name);
  if (is_here && is_path) cause = "it is not an executable file; for a script, try chmod +x";
  fail("cannot run {}: {}", name, cause);
}

}  // namespace

void require_solution(const SolutionFlags& flags) {
  if (!flags.command.empty()) require_command(flags.command.front());
  for (const std::string& path : flags.files) {
    if (access(path.c_str(), R_OK) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  }
}

SolutionPlayer::SolutionPlayer(const CommonFlags& common, const SolutionFlags& flags)
    : common_(common), flags_(flags), sources_(read_sources(flags.files, flags.language)) {}

std::optional<languages::CompileError> SolutionPlayer::prepare(const protocol::Manifest& task) {
  task_ = &task;
  if (flags_.reference) {
    reference_ = adapter::find_reference(task.id);
    if (reference_ == nullptr) fail("this client has no reference solution for \"{}\"", task.id);
  }
  if (flags_.reference || flags_.by_hand) return std::nullopt;
  const sandbox::Sandbox& sandbox = sandbox_.emplace();
  const auto spec =
      languages::spec_for(task, flags_.stdio ? base::Style::stdio : base::Style::functions);
  if (!flags_.command.empty()) {
    program_ = languages::command_program(spec, flags_.command);
    return std::nullopt;
  }
  const auto built = languages::build(spec, sources_, sandbox, build_folder_.emplace().path());
  if (!built) fail("{}", built.error().message);
  if (const auto* error = std::get_if<languages::CompileError>(&*built)) return *error;
  notes_.compiler_output = program_.emplace(std::get<languages::Program>(*built)).compiler_output;
  return std::nullopt;
}

sandbox::Usage SolutionPlayer::play(sdk::RemoteSession& session,
                                    const languages::OnWaiting& on_waiting) {
  if (flags_.reference) adapter::play(*reference_, session);
  std::ostream& out = common_.json ? std::cerr : std::cout;
  if (flags_.by_hand)
    has_calls(*task_) ? play_by_hand(*task_, session, out) : talk_by_hand(session, out);
  if (!program_) return {};
  const languages::RunLog log =
      languages::play(*program_, *task_, session, session, sandbox_.value(), on_waiting);
  const protocol::CaseResult result = session.result();
  if (lost_points(result) || !log.debug_output.empty()) {
    const std::lock_guard lock(notes_mutex_);
    notes_.logs[result.id] = log;
  }
  return log.usage;
}

protocol::CaseResult SolutionPlayer::play_case(sdk::Client& client,
                                               const protocol::CaseChoice& choice) {
  return client.play_case(*task_, choice, [this](sdk::RemoteSession& session) { play(session); });
}

protocol::Report SolutionPlayer::play_suite(sdk::Client& client, const sdk::SuiteSettings& chosen) {
  sdk::SuiteSettings settings = chosen;
  if (!program_) {
    settings.threads = reference_threads;
    return client.play_suite(*task_, settings,
                             [this](sdk::RemoteSession& session) { play(session); });
  }
  Scheduler scheduler(*task_);
  settings.threads = scheduler.capacity();
  settings.admit = [&](const protocol::Place& place) { return scheduler.admit(place); };
  protocol::Report report = client.play_suite(*task_, settings, [&](sdk::RemoteSession& session) {
    scheduler.run(session, [&](const auto& on_waiting) { return play(session, on_waiting); });
  });
  for (const auto& [group, count] : scheduler.skipped()) {
    // The server reports a package's cases as one group, whichever they came from.
    notes_.skipped[report.groups.size() == 1 ? report.groups[0].name : group] += count;
  }
  return report;
}

}  // namespace parley::cli
