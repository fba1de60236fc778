// A Warden traces a confined program's tree, and stands in for the namespaces that it lacks: it
// decides each watched call, bounds the number of processes and the scratch folder, and knows whom
// to kill. If the keeper dies, the kernel kills all that it traces.
#pragma once

#include <chrono>
#include <map>
#include <set>

#include "server/sandbox/keeper/file_calls.hpp"
#include "server/sandbox/keeper/reaper.hpp"
#include "server/sandbox/keeper/shared_core.hpp"

namespace parley::sandbox::keeper {

class Warden final : public Overseer {
 public:
  Warden(const Request& request, pid_t program, SharedCore& core);

  // False, with errno set, if that is forbidden.
  static bool trace(pid_t program);

  void on_stop(pid_t thread, int status) override;
  bool objects() override;
  int patience_ms() const override;
  void kill_all() override;

  // Once the tree is dead.
  void add_to(Report& report);

 private:
  void decide_call(pid_t thread);
  Answer decide_process_call(Action action, const StoppedCall& call);
  std::size_t count_threads();
  void measure_scratch();

  const Request& request_;
  pid_t program_;
  SharedCore& core_;
  std::set<pid_t> threads_;  // and some that have ended
  std::map<pid_t, StoppedCall> changed_calls_;
  std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point checked_at_ = started_at_;
  std::chrono::nanoseconds earlier_cpu_time_;  // of the keeper
  bool has_worn_out_keeper_ = false;
  bool has_started_more_ = false;
  bool has_used_scratch_ = false;
  bool has_filled_scratch_ = false;
  bool is_killing_ = false;
};

}  // namespace parley::sandbox::keeper
