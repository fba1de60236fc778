#include "server/judge/trial.hpp"

#include <algorithm>

namespace parley::judge {
namespace {

using namespace std::chrono_literals;

// What never works, such as a broken toolchain, must cost next to nothing.
constexpr int pause_per_time_spent = 100;
constexpr base::Duration min_pause = 2s;
constexpr base::Duration max_pause = 60s;

}  // namespace

std::shared_future<Problem> Trial::current_try() {
  if (is_trying_) return try_;
  try_ = std::async(std::launch::async, [this] {
    const auto start = clock_();
    Problem found = attempt_();
    const auto end = clock_();
    const std::scoped_lock lock(mutex_);
    latest_.emplace(found);
    next_due_ = end + std::clamp((end - start) * pause_per_time_spent, min_pause, max_pause);
    is_trying_ = false;
    return found;
  });
  is_trying_ = true;
  try_start_ = std::chrono::steady_clock::now();
  return try_;
}

Problem Trial::problem() {
  std::unique_lock lock(mutex_);
  if (latest_) return *latest_;
  const auto first = current_try();
  lock.unlock();
  return first.get();
}

Problem Trial::known_problem() {
  const std::scoped_lock lock(mutex_);
  return latest_.value_or(std::nullopt);
}

Problem Trial::fresh_problem(std::chrono::seconds patience) {
  std::unique_lock lock(mutex_);
  if (latest_ && !*latest_) return std::nullopt;
  const auto fresh = current_try();
  const auto deadline = try_start_ + patience;
  lock.unlock();
  return fresh.wait_until(deadline) == std::future_status::ready ? fresh.get() : Problem();
}

void Trial::repeat_if_due() {
  std::unique_lock lock(mutex_);
  if (!latest_ || !*latest_ || clock_() < next_due_) return;
  const auto repeated = current_try();
  lock.unlock();
  repeated.wait();
}

}  // namespace parley::judge
