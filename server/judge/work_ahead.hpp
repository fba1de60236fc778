// WorkAhead lets a job ask for its parts one by one, while idle judges do those that it will
// probably ask for next. What it never asks for has no effect, even if that throws. With no idle
// judge, only what is asked for is done. One thread drives it.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "server/judge/judge_pool.hpp"

namespace parley::judge {

class WorkAhead {
 public:
  using DoPart = std::function<void(std::size_t part)>;

  // Parts run on threads of this object. Each has its own DoPart, which it makes, uses and
  // destroys. `pool` may be null.
  WorkAhead(JudgePool* pool, std::size_t parts, std::function<DoPart()> make_do_part);
  // Stops the runs of all parts, and waits until they are dead.
  ~WorkAhead();

  // Returns once the first of `wanted` is done, or throws what that threw. The rest are the guess,
  // in order. Any other part that is under way is stopped, and would start afresh. `before_part`
  // comes before each use of the job's own judge, and may wait or throw.
  void finish_first(std::span<const std::size_t> wanted, const std::function<void()>& before_part);

 private:
  enum class State : std::uint8_t { waiting, running, done };

  struct Part {
    State state = State::waiting;
    std::exception_ptr failure;
  };

  struct Lane {
    std::optional<std::size_t> part;
    JudgePool::Hold borrowed;  // null if the part runs on the job's own judge
    std::stop_source stop;     // of the part
    std::condition_variable_any has_part;
    std::jthread thread;
  };

  // These two need the lock.
  bool uses_own_judge() const;
  void start(std::size_t part, JudgePool::Hold borrowed);
  void work_in(Lane& lane, const std::stop_token& closing);

  JudgePool* pool_;
  std::function<DoPart()> make_do_part_;
  std::mutex mutex_;
  std::condition_variable part_has_ended_;
  std::vector<Part> parts_;
  std::list<Lane> lanes_;
};

}  // namespace parley::judge
