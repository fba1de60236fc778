// A Client is one connection to a server, which any number of threads may play on at once. Threads
// of its own do the I/O, answer pings and resume after a cut. Every score is the server's. What
// cannot be done throws Failure.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "client/sdk/address.hpp"
#include "client/sdk/failure.hpp"
#include "client/sdk/remote_session.hpp"
#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"

namespace parley::sdk {

// Of a guest. With a token in the Server, the player is that account.
struct Identity {
  std::optional<std::string> name;
};

// Plays one session. If it throws, the session and its suite are abandoned, and the exception
// reaches whoever asked for them to be played.
using Player = std::function<void(RemoteSession&)>;

struct Progress {
  int finished = 0;  // or skipped
  int total = 0;
  protocol::CaseResult latest;
};

// Room for one case. It is let go when the case has ended or has failed to start.
using Ticket = std::shared_ptr<void>;

struct SuiteSettings {
  std::optional<std::string> seed;
  protocol::Json options;              // null for the task's defaults
  std::optional<std::string> contest;  // makes it a ranked attempt, which takes neither of those
  // How many cases are played at once. The server's limit on open sessions lowers it.
  int threads = 1;
  // Asked before each case starts, in the suite's order and never by two threads at once. It may
  // block until there is room. A case that gets a null ticket is not played, and scores 0.
  std::function<Ticket(const protocol::Place&)> admit;
  // Called after each case, never by two threads at once.
  std::function<void(const Progress&)> on_progress;
};

class Client {
 public:
  // Connects, and waits to be welcomed. Copies share the connection, which closes when the last of
  // them and of their sessions is gone.
  Client(const Server& server, const Identity& identity);

  const protocol::Welcome& welcome() const;

  // Opens a practice session, without waiting for the server. `task` must outlive it.
  std::unique_ptr<RemoteSession> start(const protocol::Manifest& task,
                                       const protocol::CaseChoice& choice);

  // Plays one practice case on this thread.
  protocol::CaseResult play_case(const protocol::Manifest& task, const protocol::CaseChoice& choice,
                                 const Player& player);

  // Plays every case of a suite, calling `player` on up to settings.threads threads at once.
  protocol::Report play_suite(const protocol::Manifest& task, const SuiteSettings& settings,
                              const Player& player);

 private:
  std::shared_ptr<detail::Connection> connection_;
};

}  // namespace parley::sdk
