// A JudgePool bounds how many cases run at once. Each job takes one judge, and may borrow those
// that no job wants, for a case at a time. Any thread may use it.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>

namespace parley::judge {

class JudgePool {
 public:
  struct GiveBack {
    bool is_borrowed;
    void operator()(JudgePool* pool) const;
  };
  using Hold = std::unique_ptr<JudgePool, GiveBack>;

  // `count_jobs` gives those that run or wait. It must not call the pool.
  JudgePool(int judges, std::function<std::size_t()> count_jobs);

  // Waits until a judge is free.
  Hold take();
  // Null unless a judge is idle.
  Hold borrow();

 private:
  std::size_t judges_;
  std::function<std::size_t()> count_jobs_;
  std::mutex mutex_;
  std::condition_variable is_given_back_;
  std::size_t taken_ = 0;
  std::size_t borrowed_ = 0;
};

}  // namespace parley::judge
