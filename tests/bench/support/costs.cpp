// For each line of input that names a piece of work, does it and prints its CPU time in
// milliseconds, that of this process and of all that it starts.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <map>

#include "server/games/registry.hpp"
#include "server/judge/judge.hpp"
#include "server/languages/program.hpp"
#include "server/task/catalog.hpp"

namespace parley {
namespace {

constexpr int runs = 500;

constexpr const char* solution = R"(#include <bits/stdc++.h>
using namespace std;
int query(int x, int y);
int solve(int n) {
  vector<tuple<int, int, int>> diagonals;
  for (int a = 0; a < n; ++a)
    for (int b = a + 2; b < n - (a == 0); ++b) diagonals.emplace_back(max(a ? a : b, n - b), a, b);
  sort(diagonals.begin(), diagonals.end());
  for (auto [distance, a, b] : diagonals)
    if (query(a, b)) return a * n + b;
  return 0;
}
)";

void require(bool holds, const std::string& failure) {
  if (!holds) throw std::runtime_error(failure);
}

// Of the keepers that still run, and of the programs that they have waited for.
double keepers_cpu_ms() {
  double ticks = 0;
  double own_ms = 0;
  std::ifstream children("/proc/thread-self/children");
  for (pid_t keeper = 0; children >> keeper;) {
    clockid_t clock = 0;
    timespec time{};
    require(clock_getcpuclockid(keeper, &clock) == 0 && clock_gettime(clock, &time) == 0,
            "a keeper has no clock");
    own_ms += (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
    std::ifstream stat("/proc/" + std::to_string(keeper) + "/stat");
    const std::vector<std::string> fields(std::istream_iterator<std::string>(stat), {});
    ticks += std::stod(fields.at(15)) + std::stod(fields.at(16));
  }
  return own_ms + (ticks * 1e3 / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

double cpu_ms() {
  double sum = keepers_cpu_ms();
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      sum += static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
  }
  return sum;
}

void spawn_plainly() {
  const auto command = std::to_array<const char*>({"/usr/bin/true", nullptr});
  pid_t pid = 0;
  int status = posix_spawn(&pid, command[0], nullptr, nullptr,
                           const_cast<char* const*>(command.data()), nullptr);
  if (status == 0) waitpid(pid, &status, 0);
  require(status == 0, "a plain program does not start");
}

void serve() {
  const task::Catalog catalog({games::built_in().begin(), games::built_in().end()});
  const protocol::Manifest& task = games::find_built_in("triangulation")->manifest();
  std::vector<base::SourceFile> files = {{"solution.cpp", solution}};
  const base::TemporaryFolder folder;
  judge::Judge judge(catalog, folder.path() / "work", {});

  const base::TemporaryFolder program;
  const auto run_in_sandbox = [&] {
    const sandbox::Ending ending = sandbox::run_to_end(
        judge.sandbox(), {.command = {"/usr/bin/true"},
                          .folder = program.path(),
                          .limits = {task.limits.cpu_time, task.limits.memory_mib}});
    require(ending.is_clean(), ending.debug_output);
  };
  // A job without cases is only compiled.
  const auto compile_upload = [&] {
    files.front().text += '\n';  // or the last build would serve
    const auto result =
        judge.judge({.task_version = catalog.find(task.id).value()->version(), .files = files});
    require(!result.compile_error, result.compiler_output);
  };
  const auto compile_plainly = [&] {
    const base::TemporaryFolder work;
    const auto built =
        languages::build(languages::spec_for(task), files, sandbox::NoSandbox(), work.path());
    require(built && std::holds_alternative<languages::Program>(*built), "it does not compile");
  };
  const std::map<std::string, std::pair<int, std::function<void()>>> works = {
      {"sandbox", {runs, run_in_sandbox}},
      {"spawn", {runs, spawn_plainly}},
      {"upload", {1, compile_upload}},
      {"plain", {1, compile_plainly}}};

  for (std::string name; std::cin >> name;) {
    const auto& [times, work] = works.at(name);
    const double before = cpu_ms();
    for (int i = 0; i < times; ++i) work();
    std::cout << (cpu_ms() - before) / times << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace parley

int main() try { parley::serve(); } catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
