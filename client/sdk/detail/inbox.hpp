// An Inbox holds the server's messages about one session or one suite, until the thread that
// plays it asks for them.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "client/sdk/failure.hpp"
#include "protocol/server_messages.hpp"

namespace parley::sdk::detail {

class Inbox {
 public:
  // Nothing follows a message that `is_last`.
  void deliver(protocol::ServerMessage message, bool is_last) {
    const std::lock_guard lock(mutex_);
    messages_.push_back(std::move(message));
    closed_ = is_last;
    changed_.notify_all();
  }

  void fail(const Failure& failure) {
    const std::lock_guard lock(mutex_);
    failure_ = failure;
    closed_ = true;
    changed_.notify_all();
  }

  bool is_closed() {
    const std::lock_guard lock(mutex_);
    return closed_;
  }

  // Waits for the oldest message of this type. Empty if none can come any more.
  template <class Message>
  std::optional<Message> take() {
    const auto wanted = [](const auto& message) {
      return std::holds_alternative<Message>(message);
    };
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || std::ranges::any_of(messages_, wanted); });
    const auto found = std::ranges::find_if(messages_, wanted);
    if (found == messages_.end()) return std::nullopt;
    Message message = std::get<Message>(std::move(*found));
    messages_.erase(found);
    return message;
  }

  // The same, but it throws the reason why none can come.
  template <class Message>
  Message expect() {
    if (auto message = take<Message>()) return std::move(*message);
    const std::lock_guard lock(mutex_);
    throw failure_.value_or(
        Failure({code::not_parley, "the server sent no " + std::string(Message::type)}));
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<protocol::ServerMessage> messages_;
  std::optional<Failure> failure_;
  bool closed_ = false;
};

}  // namespace parley::sdk::detail
