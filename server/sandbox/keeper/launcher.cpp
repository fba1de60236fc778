#include "server/sandbox/keeper/launcher.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <unistd.h>

#include <cerrno>
#include <thread>
#include <utility>

#include "server/sandbox/keeper/watched_calls.hpp"

namespace parley::sandbox::keeper {

Launcher::Launcher(std::string filter) : filter_(std::move(filter)), stack_(64 << 10) {
  sem_init(&asked_, 0, 0);
  sem_init(&answered_, 0, 0);
  std::thread([this] { serve(); }).detach();
  TEMP_FAILURE_RETRY(sem_wait(&answered_));
}

void Launcher::serve() {
  const sock_fprog program{static_cast<unsigned short>(filter_.size() / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(filter_.data())};
  const bool is_filtered = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0;
  error_ = errno;
  thread_ = gettid();
  sem_post(&answered_);
  const auto begin = [](void* launcher) {
    (*static_cast<Launcher*>(launcher)->work_)();
    return 127;
  };
  while (true) {
    TEMP_FAILURE_RETRY(sem_wait(&asked_));
    if (is_filtered) {
      launched_ = clone(begin, stack_.data() + stack_.size(), launching_flags, this);
      error_ = errno;
    }
    sem_post(&answered_);
  }
}

pid_t Launcher::launch(const std::function<void()>& become_program) {
  work_ = &become_program;
  sem_post(&asked_);
  TEMP_FAILURE_RETRY(sem_wait(&answered_));
  errno = error_;
  return launched_;
}

}  // namespace parley::sandbox::keeper
