// bench_stand_ins URL KEYS COUNT WAIT_MS runs workers that only wait. The first job is really
// judged, and every job gets a copy of its result. They hold their jobs until a line of input
// comes, and stop at the input's end.
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <future>
#include <iostream>
#include <limits>
#include <list>
#include <mutex>

#include "server/base/files.hpp"
#include "server/base/random.hpp"
#include "server/cluster/reporter.hpp"
#include "server/cluster/station.hpp"
#include "server/games/registry.hpp"
#include "server/task/catalog.hpp"

namespace parley {
namespace {

void stand_in(const cluster::Access& access, int count, std::chrono::milliseconds wait) {
  const task::Catalog catalog({games::built_in().begin(), games::built_in().end()});
  const base::TemporaryFolder folder;
  judge::CheckedJudge checked_judge(catalog, folder.path() / "work", {});
  cluster::Reporter reporter(checked_judge, "stand-in", 1, {"c"});

  std::promise<void> start;
  const std::shared_future<void> started = start.get_future();
  std::once_flag is_judged;
  judge::JobResult first;
  const auto pretend = [&](const judge::Job& job, const judge::OnProgress&, judge::JudgePool*) {
    std::call_once(is_judged, [&] {
      first = checked_judge.judge(job);
      spdlog::info("the result is ready");
    });
    started.wait();
    std::this_thread::sleep_for(wait);
    judge::JobResult copy = first;
    for (task::SessionRecord& session : copy.sessions) session.result.id = base::fresh_id();
    return copy;
  };
  const auto report = [&] { return reporter.report(); };
  std::list<cluster::Station> stations;
  for (int i = 0; i < count; ++i)
    stations.emplace_back(
        access, cluster::Station::Settings{.judges = 1, .report = report, .judge = pretend});

  std::cin.get();
  start.set_value();
  std::cin.ignore(std::numeric_limits<std::streamsize>::max());
}

}  // namespace
}  // namespace parley

int main(int argc, char** argv) try {
  using namespace parley;
  if (argc != 5) throw std::runtime_error("usage: bench_stand_ins URL KEYS COUNT WAIT_MS");
  spdlog::set_default_logger(spdlog::stderr_logger_mt("stand-ins"));
  stand_in(cluster::access_for({argv[1], argv[2]}, cluster::Role::worker), std::stoi(argv[3]),
           std::chrono::milliseconds(std::stoi(argv[4])));
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
