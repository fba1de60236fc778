#include "server/judge/judge_pool.hpp"

#include <utility>

namespace parley::judge {

JudgePool::JudgePool(int judges, std::function<std::size_t()> count_jobs)
    : judges_(static_cast<std::size_t>(judges)), count_jobs_(std::move(count_jobs)) {}

JudgePool::Hold JudgePool::take() {
  std::unique_lock lock(mutex_);
  is_given_back_.wait(lock, [this] { return taken_ + borrowed_ < judges_; });
  ++taken_;
  return {this, {.is_borrowed = false}};
}

JudgePool::Hold JudgePool::borrow() {
  const std::scoped_lock lock(mutex_);
  // A judge that is between two jobs is not idle.
  if (count_jobs_() + borrowed_ >= judges_) return nullptr;
  ++borrowed_;
  return {this, {.is_borrowed = true}};
}

void JudgePool::GiveBack::operator()(JudgePool* pool) const {
  const std::scoped_lock lock(pool->mutex_);
  --(is_borrowed ? pool->borrowed_ : pool->taken_);
  pool->is_given_back_.notify_one();
}

}  // namespace parley::judge
