// As a program starts, it and its keeper take many short turns, and waking another core for each
// costs more than the turn does. So they share one core until the program gets to its own work.
#pragma once

#include <sched.h>
#include <sys/types.h>

#include <initializer_list>

namespace parley::sandbox::keeper {

class SharedCore {
 public:
  // Holds the calling thread and `launcher`, and so what that starts, to the caller's present core.
  explicit SharedCore(pid_t launcher) {
    const int core = sched_getcpu();
    is_shared_ = core >= 0 && sched_getaffinity(0, sizeof usual_, &usual_) == 0;
    if (!is_shared_) return;
    cpu_set_t one{};
    CPU_SET(core, &one);
    for (const pid_t thread : {0, launcher}) sched_setaffinity(thread, sizeof one, &one);
  }
  SharedCore(const SharedCore&) = delete;
  SharedCore& operator=(const SharedCore&) = delete;
  ~SharedCore() { end(0); }

  bool is_shared() const { return is_shared_; }

  // Before the program starts another thread, or asks which cores it has.
  void end(pid_t program) {
    if (!is_shared_) return;
    is_shared_ = false;
    for (const pid_t thread : {program, 0}) sched_setaffinity(thread, sizeof usual_, &usual_);
  }

 private:
  cpu_set_t usual_{};
  bool is_shared_ = false;
};

}  // namespace parley::sandbox::keeper
