#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>

#include "server/sandbox/keeper/confining.hpp"
#include "server/sandbox/keeper/contract.hpp"
#include "server/sandbox/keeper/preparation.hpp"
#include "server/sandbox/keeper/reaper.hpp"

namespace parley::sandbox::keeper {
namespace {

Report keep(const Setup& setup, char** command) {
  const int signals = become_keeper({SIGTERM, SIGINT, SIGHUP});
  std::array<int, 2> errors{};
  std::array<int, 2> gate{};  // holds the child until it is traced
  if (signals < 0 || pipe2(errors.data(), O_CLOEXEC) != 0 || pipe2(gate.data(), O_CLOEXEC) != 0)
    return {.start_error = errno};
  const pid_t program = fork();
  if (program < 0) return {.start_error = errno};
  if (program == 0) {
    close(gate[1]);
    if (char none = 0; read(gate[0], &none, 1) == 0 && prepare_process(setup))
      execvp(command[0], command);
    const int error = errno;
    _exit(write(errors[1], &error, sizeof error) > 0 ? 127 : 126);
  }
  // Where that is forbidden, it runs untraced.
  if (setup.traced_cpu_microseconds != 0) ptrace(PTRACE_SEIZE, program, nullptr, tree_tracing);
  for (const int descriptor : {input_fd, output_fd, errors[1], gate[1]}) close(descriptor);

  Overseer overseer;
  Report report = tend(setup, program, signals, overseer);
  if (read(errors[0], &report.start_error, sizeof report.start_error) <= 0) report.start_error = 0;
  return report;
}

}  // namespace
}  // namespace parley::sandbox::keeper

int main(int argc, char** argv) {
  namespace keeper = parley::sandbox::keeper;
  if (argc < 2 && keeper::confine_programs()) return 0;
  keeper::Setup setup;
  if (argc < 2 || read(keeper::control_fd, &setup, sizeof setup) != sizeof setup) {
    std::fputs("parley-keeper is a part of parley and parley-server, which start it\n", stderr);
    return 2;
  }
  const keeper::Report report = keeper::keep(setup, argv + 1);
  return write(keeper::control_fd, &report, sizeof report) == sizeof report ? 0 : 2;
}
