// A Launcher is a thread under the filter of system calls. What it starts inherits the filter,
// which spares each start the work of installing one; the keeper's own thread stays free of it.
#pragma once

#include <semaphore.h>
#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace parley::sandbox::keeper {

class Launcher {
 public:
  // It must last as long as the process. `filter` is a BPF program.
  explicit Launcher(std::string filter);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

  // A new process, or -1 with errno set. It shares the keeper's memory until it calls exec, so
  // `become_program` must allocate nothing, and must last until then.
  pid_t launch(const std::function<void()>& become_program);

  pid_t thread() const { return thread_; }

 private:
  void serve();

  std::string filter_;
  std::vector<char> stack_;
  const std::function<void()>* work_ = nullptr;
  pid_t thread_ = 0;
  pid_t launched_ = -1;
  int error_ = 0;
  sem_t asked_{};
  sem_t answered_{};
};

}  // namespace parley::sandbox::keeper
