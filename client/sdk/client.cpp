#include "client/sdk/client.hpp"

#include "client/sdk/detail/connection.hpp"

namespace parley::sdk {

Client::Client(const Server& server, const Identity& identity)
    : connection_(std::make_shared<detail::Connection>(
          server, protocol::Hello{.name = identity.name,
                                  .token = server.token.empty() ? std::nullopt
                                                                : std::optional(server.token)})) {}

const protocol::Welcome& Client::welcome() const { return connection_->welcome(); }

std::unique_ptr<RemoteSession> Client::start(const protocol::Manifest& task,
                                             const protocol::CaseChoice& choice) {
  return std::make_unique<RemoteSession>(
      connection_, connection_->open(protocol::Start{.task = task.id, .choice = choice}), task,
      std::nullopt);
}

protocol::CaseResult Client::play_case(const protocol::Manifest& task,
                                       const protocol::CaseChoice& choice, const Player& player) {
  const auto session = start(task, choice);
  player(*session);
  return session->result();
}

}  // namespace parley::sdk
