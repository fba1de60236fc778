#include "server/judge/pool.hpp"

namespace parley::judge {

void wait_a_while(std::chrono::milliseconds time, const OnProgress& on_progress) {
  constexpr std::chrono::milliseconds step(100);
  for (; time.count() > 0; time -= step) {
    on_progress(0);
    std::this_thread::sleep_for(step);
  }
}

Pool::Pool(int threads, Work work) : work_(std::move(work)) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this] { work_forever(stop_.get_token()); });
  }
}

Pool::~Pool() { stop_.request_stop(); }

void Pool::add(Entry entry) {
  const std::scoped_lock lock(mutex_);
  if (!ids_.insert(entry.id).second) return;
  queue_.add(std::move(entry));
  has_work_.notify_one();
}

std::size_t Pool::size() const {
  const std::scoped_lock lock(mutex_);
  return queue_.size();
}

std::optional<Progress> Pool::progress_of(const Entry& entry) const {
  const std::scoped_lock lock(mutex_);
  if (const auto ahead = queue_.ahead_of(entry)) return Progress{.ahead = *ahead};
  const auto found = shares_done_.find(entry.id);
  if (found == shares_done_.end()) return std::nullopt;
  return Progress{.is_judging = true, .share_done = found->second};
}

void Pool::work_forever(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_work_.wait(lock, stop, [&] { return queue_.has_waiting(); }) &&
         !stop.stop_requested()) {
    const Entry entry = *queue_.take();
    shares_done_[entry.id] = 0;
    lock.unlock();
    try {
      work_(entry.id, [&](double share_done) {
        if (stop.stop_requested()) throw Stopping{};
        const std::scoped_lock progress_lock(mutex_);
        shares_done_[entry.id] = share_done;
      });
    } catch (const Stopping&) {
      return;
    }
    lock.lock();
    shares_done_.erase(entry.id);
    ids_.erase(entry.id);
    queue_.finish(entry);
  }
}

}  // namespace parley::judge
