#include "server/judge/work_ahead.hpp"

#include <algorithm>
#include <utility>

#include "server/sandbox/stopping.hpp"

namespace parley::judge {

WorkAhead::WorkAhead(JudgePool* pool, std::size_t parts, std::function<DoPart()> make_do_part)
    : pool_(pool), make_do_part_(std::move(make_do_part)), parts_(parts) {}

WorkAhead::~WorkAhead() {
  for (Lane& lane : lanes_) {
    lane.stop.request_stop();
    lane.thread.request_stop();
  }
}

void WorkAhead::finish_first(std::span<const std::size_t> wanted,
                             const std::function<void()>& before_part) {
  std::unique_lock lock(mutex_);
  for (Lane& lane : lanes_) {
    if (lane.part && std::ranges::find(wanted, *lane.part) == wanted.end())
      lane.stop.request_stop();
  }
  const auto next = [&] {
    return std::ranges::find(wanted, State::waiting,
                             [this](std::size_t part) { return parts_[part].state; });
  };
  const Part& first = parts_.at(wanted.front());
  while (first.state != State::done) {
    if (!uses_own_judge() && next() != wanted.end()) {
      lock.unlock();
      before_part();
      lock.lock();
      if (first.state == State::done) break;
      start(*next(), nullptr);
    }
    while (pool_ != nullptr && next() != wanted.end()) {
      JudgePool::Hold idle = pool_->borrow();
      if (!idle) break;
      start(*next(), std::move(idle));
    }
    part_has_ended_.wait(lock);
  }
  if (first.failure) std::rethrow_exception(first.failure);
}

bool WorkAhead::uses_own_judge() const {
  return std::ranges::any_of(lanes_, [](const Lane& lane) { return lane.part && !lane.borrowed; });
}

void WorkAhead::start(std::size_t part, JudgePool::Hold borrowed) {
  const auto free = std::ranges::find_if(lanes_, [](const Lane& lane) { return !lane.part; });
  Lane& lane = free != lanes_.end() ? *free : lanes_.emplace_back();
  if (!lane.thread.joinable())
    lane.thread = std::jthread(std::bind_front(&WorkAhead::work_in, this, std::ref(lane)));
  parts_[part].state = State::running;
  lane.part = part;
  lane.borrowed = std::move(borrowed);
  lane.stop = {};
  lane.has_part.notify_one();
}

void WorkAhead::work_in(Lane& lane, const std::stop_token& closing) {
  DoPart do_part;
  std::unique_lock lock(mutex_);
  while (lane.has_part.wait(lock, closing, [&] { return lane.part.has_value(); })) {
    const std::size_t part = *lane.part;
    sandbox::stop_of_this_thread = lane.stop.get_token();
    lock.unlock();
    Part ended{State::done};
    try {
      if (!do_part) do_part = make_do_part_();
      do_part(part);
    } catch (const sandbox::Stopped&) {
      ended.state = State::waiting;
    } catch (...) {
      ended.failure = std::current_exception();
    }
    sandbox::stop_of_this_thread = {};
    // What it keeps from part to part may have been left half done.
    if (ended.state != State::done || ended.failure) do_part = nullptr;
    lock.lock();
    parts_[part] = std::move(ended);
    lane.part.reset();
    lane.borrowed.reset();
    part_has_ended_.notify_one();
  }
}

}  // namespace parley::judge
