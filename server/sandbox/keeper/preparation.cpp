#include "server/sandbox/keeper/preparation.hpp"

#include <grp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace parley::sandbox::keeper {
namespace {

// Only ever lowers the hard limit, so this cannot fail for want of privilege.
void limit(decltype(RLIMIT_CPU) resource, rlim_t value) {
  rlimit now{};
  if (getrlimit(resource, &now) != 0) return;
  if (value < now.rlim_max) now.rlim_max = value;
  now.rlim_cur = now.rlim_max;
  setrlimit(resource, &now);
}

void limit_if_set(decltype(RLIMIT_CPU) resource, rlim_t value) {
  if (value != 0) limit(resource, value);
}

// Programs often ask for an endless stack, and fail if they are refused. Their memory bounds it.
void set_stack(rlim_t bytes) {
  rlimit now{};
  if (bytes == 0 || getrlimit(RLIMIT_STACK, &now) != 0) return;
  now.rlim_cur = std::min(bytes, now.rlim_max);
  setrlimit(RLIMIT_STACK, &now);
}

// exec finds this out too late to fail, and ends in a SIGSEGV like that of a wild pointer.
bool has_room_for(std::size_t bytes) {
  if (bytes == 0) return true;
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room != MAP_FAILED && munmap(room, bytes) == 0;
}

bool become_user(uid_t user) {
  umask(S_IWGRP | S_IWOTH);  // what a compiler makes is run by yet another user
  return setgroups(0, nullptr) == 0 && setresgid(user, user, user) == 0 &&
         setresuid(user, user, user) == 0;
}

}  // namespace

bool prepare_process(const Setup& setup) {
  if (setup.cgroup_fd != 0 && write(setup.cgroup_fd, "0", 1) != 1) return false;
  if (setup.user != 0 && !become_user(setup.user)) return false;
  if (setup.niceness != 0) setpriority(PRIO_PROCESS, 0, setup.niceness);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpgid(0, 0);  // a script's `kill 0` must not reach the keeper
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  const int first = setup.wiring == Wiring::standard ? STDIN_FILENO : 3;
  dup2(input_fd, first);
  dup2(output_fd, first + 1);
  close_range(setup.wiring == Wiring::standard ? 3 : 5, ~0U, CLOSE_RANGE_CLOEXEC);

  limit(RLIMIT_CORE, 0);
  limit_if_set(RLIMIT_CPU, setup.cpu_seconds);
  set_stack(setup.stack_bytes);
  limit_if_set(RLIMIT_AS, setup.address_space_bytes);
  limit_if_set(RLIMIT_FSIZE, setup.file_bytes);
  limit_if_set(RLIMIT_NOFILE, setup.open_files);
  limit_if_set(RLIMIT_NPROC, setup.processes);
  return has_room_for(setup.image_bytes);
}

}  // namespace parley::sandbox::keeper
