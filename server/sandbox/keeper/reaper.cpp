#include "server/sandbox/keeper/reaper.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <map>
#include <optional>

namespace parley::sandbox::keeper {
namespace {

std::int64_t microseconds(timeval time) { return (time.tv_sec * 1'000'000) + time.tv_usec; }

std::int64_t microseconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
}

class Reaper {
 public:
  Reaper(pid_t program, Overseer& overseer) : program_(program), overseer_(overseer) {}

  void await_program(const Setup& setup, int signals) {
    std::array<pollfd, 2> waits = {{{signals, POLLIN, 0}, {control_fd, POLLIN, 0}}};
    while (true) {
      const Step last = step();
      if (last == Step::none_left || wait_status_) return;
      const std::int64_t time_limit = setup.traced_cpu_microseconds;
      if (time_limit != 0 && cpu_microseconds_ > time_limit) return;
      if (waits[1].revents != 0 || overseer_.objects()) return;
      poll(waits.data(), waits.size(), last == Step::took_one ? 0 : overseer_.patience_ms());
      signalfd_siginfo signal{};
      if (waits[0].revents != 0 && read(signals, &signal, sizeof signal) > 0 &&
          signal.ssi_signo != SIGCHLD && getpid() != 1)
        return;
    }
  }

  // The children of a killed process become the keeper's, and die in the next round.
  void kill_tree() {
    if (!wait_status_) overseer_.kill_all();
    for (Step last = step(); last != Step::none_left; last = step()) {
      overseer_.kill_all();
      if (last == Step::took_one) continue;
      siginfo_t any{};
      waitid(P_ALL, 0, &any, WEXITED | WNOWAIT | __WALL);
    }
  }

  Report report() const {
    return {.wait_status = wait_status_.value_or(0),
            .cpu_microseconds =
                std::max(cpu_microseconds_, microseconds_of_children() - earlier_microseconds_),
            .peak_memory_kib = peak_memory_kib_};
  }

 private:
  enum class Step : std::uint8_t { took_one, none_ready, none_left };

  // Deals with one process that has ended or stopped. Never waits.
  Step step() {
    siginfo_t next{};
    if (waitid(P_ALL, 0, &next, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0) return Step::none_left;
    if (next.si_pid == 0) return Step::none_ready;
    if (next.si_code == CLD_TRAPPED) {
      // Until a stop at exec is taken, the kernel refuses what was meant for the id's last owner.
      siginfo_t stop{};
      waitid(P_PID, static_cast<id_t>(next.si_pid), &stop, WSTOPPED | WNOHANG | __WALL);
      if (stop.si_pid != 0) overseer_.on_stop(stop.si_pid, W_STOPCODE(stop.si_status));
      return Step::took_one;
    }
    count_time(next.si_pid);
    int status = 0;
    rusage usage{};
    if (wait4(next.si_pid, &status, WNOHANG | __WALL, &usage) <= 0) return Step::took_one;
    peak_memory_kib_ = std::max<std::int64_t>(peak_memory_kib_, usage.ru_maxrss);
    if (next.si_pid == program_ && !wait_status_) wait_status_ = status;
    return Step::took_one;
  }

  // A process's clock has all of its threads and none of its children. A mere thread has no clock.
  void count_time(pid_t ended) {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(ended, &clock) != 0 || clock_gettime(clock, &time) != 0) return;
    const std::int64_t used = (time.tv_sec * 1'000'000) + (time.tv_nsec / 1000);
    std::int64_t& counted = counted_[ended];
    cpu_microseconds_ += used >= counted ? used - counted : used;  // less, if the id is used again
    counted = used;
  }

  pid_t program_;
  Overseer& overseer_;
  std::optional<int> wait_status_;
  std::int64_t earlier_microseconds_ = microseconds_of_children();  // of other programs
  std::int64_t cpu_microseconds_ = 0;  // of the processes that have ended
  std::int64_t peak_memory_kib_ = 0;
  // An orphan is seen to end twice: by the keeper as its tracer, then as its parent.
  std::map<pid_t, std::int64_t> counted_;
};

}  // namespace

// As if it were not traced: a signal is delivered, and a process that one has stopped stays so.
void Overseer::on_stop(pid_t thread, int status) {
  const int event = status >> 16;
  const long signal = WSTOPSIG(status);
  if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
    ptrace(PTRACE_LISTEN, thread, nullptr, nullptr);
  } else {
    ptrace(PTRACE_CONT, thread, nullptr, event == 0 ? signal : 0L);
  }
}

void Overseer::kill_all() {
  // As process 1 of a sandbox, "everyone" is exactly the program's tree.
  if (getpid() == 1) {
    kill(-1, SIGKILL);
    return;
  }
  std::FILE* list = std::fopen("/proc/thread-self/children", "re");
  if (list == nullptr) return;
  for (int child = 0; std::fscanf(list, "%d", &child) == 1;) kill(child, SIGKILL);
  std::fclose(list);
}

int become_keeper(std::initializer_list<int> stopping) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  for (const int signal : stopping) sigaddset(&awaited, signal);
  sigprocmask(SIG_BLOCK, &awaited, nullptr);
  return signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK);
}

Report tend(const Setup& setup, pid_t program, int signals, Overseer& overseer) {
  Reaper reaper(program, overseer);
  reaper.await_program(setup, signals);
  reaper.kill_tree();
  return reaper.report();
}

}  // namespace parley::sandbox::keeper
