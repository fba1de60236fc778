#include "client/sdk/remote_session.hpp"

#include <stdexcept>

#include "client/sdk/detail/connection.hpp"

namespace parley::sdk {

struct RemoteSession::State {
  std::shared_ptr<detail::Connection> connection;
  detail::Channel channel;
  const protocol::Manifest& manifest;
  std::optional<protocol::Place> place;
  const protocol::Role* role = nullptr;  // null between invocations
  std::optional<protocol::CaseResult> result;
};

RemoteSession::RemoteSession(std::shared_ptr<detail::Connection> connection,
                             detail::Channel channel, const protocol::Manifest& manifest,
                             std::optional<protocol::Place> place)
    : state_(new State{std::move(connection), std::move(channel), manifest, std::move(place)}) {}

RemoteSession::~RemoteSession() { resign(protocol::Verdict::abandoned, ""); }

std::optional<protocol::Invocation> RemoteSession::next_invocation() {
  auto invoke = state_->channel.inbox->take<protocol::Invoke>();
  if (!invoke || has_ended()) return std::nullopt;
  state_->role = protocol::find_role(state_->manifest, invoke->invocation.role);
  return std::move(invoke->invocation);
}

std::optional<int> RemoteSession::call(const std::string& function,
                                       std::vector<protocol::Argument> args) {
  if (has_ended()) return std::nullopt;
  if (state_->role == nullptr) {
    throw std::logic_error(function + " was called while no role of the task was invoked");
  }
  state_->connection->send(protocol::Call{state_->channel.number, function, std::move(args)});
  // A function that the role lacks is answered too, by the verdict.
  const protocol::Function* known = protocol::find_call(*state_->role, function);
  if (known != nullptr && !known->returns_value) return std::nullopt;
  const auto answer = state_->channel.inbox->take<protocol::Result>();
  return answer ? std::optional(answer->value) : std::nullopt;
}

void RemoteSession::give_return(std::optional<protocol::Argument> value) {
  state_->role = nullptr;
  if (has_ended()) return;
  state_->connection->send(protocol::Return{state_->channel.number, std::move(value)});
}

void RemoteSession::resign(protocol::Verdict reason, const std::string& message) {
  if (has_ended()) return;
  state_->connection->send(protocol::Resign{state_->channel.number, reason, message});
}

bool RemoteSession::has_ended() { return state_->channel.inbox->is_closed(); }

const std::optional<protocol::Place>& RemoteSession::place() const { return state_->place; }

protocol::CaseResult RemoteSession::result() {
  if (!state_->result) {
    // The server drops this if a move that is still on its way ends the session.
    resign(protocol::Verdict::abandoned, "");
    state_->result = state_->channel.inbox->expect<protocol::SessionEnded>().result;
  }
  return *state_->result;
}

}  // namespace parley::sdk
