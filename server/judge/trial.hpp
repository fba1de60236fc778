// A Trial finds out whether something works, and remembers it. A success is final, and a failure
// may be tried again, since its cause may pass. Any thread may use it; one try runs at a time.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "server/base/clock.hpp"

namespace parley::judge {

// Empty if there is none.
using Problem = std::optional<std::string>;

class Trial {
 public:
  // `attempt` must not throw.
  explicit Trial(std::function<Problem()> attempt, base::Clock clock = base::steady_time)
      : attempt_(std::move(attempt)), clock_(std::move(clock)) {}

  // Of the latest try that has ended. It makes the first one, or waits for it.
  Problem problem();
  // The same, but it neither tries nor waits, so it is empty until a try has ended.
  Problem known_problem();
  // Tries unless it has passed. Empty also if the try has not ended `patience` after its start, so
  // that many who ask do not each wait that long.
  Problem fresh_problem(std::chrono::seconds patience);
  // Tries again if the latest try failed long enough ago.
  void repeat_if_due();

 private:
  // Gives the try that is running, or starts one. It needs the lock.
  std::shared_future<Problem> current_try();

  std::function<Problem()> attempt_;
  base::Clock clock_;
  std::mutex mutex_;
  std::optional<Problem> latest_;
  base::Time next_due_;
  bool is_trying_ = false;
  std::chrono::steady_clock::time_point try_start_;
  std::shared_future<Problem> try_;  // last, since its end waits for the thread
};

}  // namespace parley::judge
