// The links that this process has open, for hang_up(). Any thread may use it.
#pragma once

#include <mutex>
#include <set>

#include "client/sdk/detail/resuming_link.hpp"

namespace parley::sdk::detail {

class OpenLinks {
 public:
  static OpenLinks& all() {
    static OpenLinks links;
    return links;
  }

  void add(ResumingLink& link) {
    const std::lock_guard lock(mutex_);
    links_.insert(&link);
  }

  // False if the link has been closed from here.
  bool remove(ResumingLink& link) {
    const std::lock_guard lock(mutex_);
    return links_.erase(&link) > 0;
  }

  void close_each() {
    const std::lock_guard lock(mutex_);
    for (ResumingLink* link : links_) link->close();
    links_.clear();
  }

 private:
  std::mutex mutex_;
  std::set<ResumingLink*> links_;
};

}  // namespace parley::sdk::detail
