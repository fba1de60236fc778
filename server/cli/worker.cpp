#include <unistd.h>

#include <atomic>
#include <csignal>

#include "server/cli/commands.hpp"
#include "server/cluster/reporter.hpp"
#include "server/cluster/station.hpp"
#include "server/cluster/task_cache.hpp"

namespace parley::cli {
namespace {

std::atomic<cluster::Station*> running_station = nullptr;

}  // namespace

int work(const WorkerOptions& options, const cluster::Access& access) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  raise_open_files_limit();
  const base::TemporaryFolder folder;
  const cluster::TaskCache tasks(
      folder.path() / "files", options.cache_mib << 20U,
      [](const cluster::Question& question, const task::TakeBlock& take) {
        running_station.wait(nullptr);
        running_station.load()->fetch(question, take);
      });
  sandbox::SandboxSettings sandbox{.secrets = access.secret_files, .cgroup = options.cgroup};
  sandbox.secrets.push_back(folder.path());
  judge::CheckedJudge checked_judge(tasks, folder.path() / "work", sandbox, false);
  cluster::Reporter reporter(checked_judge, options.name, options.judges, options.languages);
  cluster::Station station(access,
                           {.judges = options.judges,
                            .report = std::bind_front(&cluster::Reporter::report, &reporter),
                            .judge = reporter.meter().counting(
                                std::bind_front(submissions::judge_or_wait, &checked_judge)),
                            .forget_builds = [&] { checked_judge.forget_builds(); }});
  running_station = &station;
  running_station.notify_all();
  while (true) pause();
}

void hand_back_jobs() {
  if (cluster::Station* station = running_station) station->leave();
}

}  // namespace parley::cli
