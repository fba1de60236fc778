#include "client/sdk/detail/connection.hpp"

#include <utility>

namespace parley::sdk::detail {

Connection::Connection(const Server& server, const protocol::Hello& hello)
    : link_(server, hello,
            {.on_message = [this](protocol::ServerMessage message) { route(std::move(message)); },
             .on_lost =
                 [this](const Failure& failure) {
                   const std::lock_guard lock(routing_mutex_);
                   fail_all(failure);
                 }}) {}

template <class Message>
Channel Connection::open(Inboxes& inboxes, Message& start, std::int64_t& number) {
  const std::lock_guard in_order(opening_mutex_);
  number = ++last_number_;
  const auto inbox = std::make_shared<Inbox>();
  {
    const std::lock_guard lock(routing_mutex_);
    if (failure_) throw Failure(*failure_);
    inboxes.emplace(number, inbox);
  }
  send(start);
  return {number, inbox};
}

Channel Connection::open(protocol::Start start) { return open(sessions_, start, start.session); }

Channel Connection::open(protocol::StartCase start) {
  return open(sessions_, start, start.session);
}

Channel Connection::open(protocol::StartSuite start) { return open(suites_, start, start.suite); }

void Connection::send(const protocol::ClientMessage& message) {
  link_.send(protocol::encode(message));
}

void Connection::route(protocol::ServerMessage message) {
  const std::lock_guard lock(routing_mutex_);
  if (failure_) return;
  const bool is_last = std::holds_alternative<protocol::SessionEnded>(message) ||
                       std::holds_alternative<protocol::SuiteEnded>(message);
  const auto deliver = [&](Inboxes& inboxes, std::int64_t number) {
    const auto found = inboxes.find(number);
    if (found == inboxes.end()) return;
    found->second->deliver(std::move(message), is_last);
    if (is_last) inboxes.erase(found);
  };
  std::visit(
      [&]<class Message>(const Message& typed) {
        if constexpr (std::is_same_v<Message, protocol::Refusal>) {
          refuse(typed);
        } else if constexpr (requires { typed.session; }) {
          deliver(sessions_, typed.session);
        } else if constexpr (requires { typed.suite; }) {
          deliver(suites_, typed.suite);
        }
      },
      message);
}

void Connection::refuse(const protocol::Refusal& refusal) {
  const Failure failure(refusal.error);
  // Nothing tells whose message this was, and its sender would wait for ever.
  if (!refusal.session && !refusal.suite) return fail_all(failure);
  const auto refused =
      refusal.session ? sessions_.extract(*refusal.session) : suites_.extract(*refusal.suite);
  if (refused) refused.mapped()->fail(failure);
}

void Connection::fail_all(const Failure& failure) {
  if (failure_) return;
  failure_ = failure;
  for (Inboxes* inboxes : {&sessions_, &suites_}) {
    for (const auto& [number, inbox] : *inboxes) inbox->fail(failure);
    inboxes->clear();
  }
}

}  // namespace parley::sdk::detail
