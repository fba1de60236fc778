// A Player is one client that has said hello, with its open sessions and suites. It knows no
// socket. Its messages take effect in order: while one waits for the store, it wants no other. It
// lives on until its last record is stored, even if the client has gone. It belongs to the network
// thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"
#include "server/accounts/accounts.hpp"
#include "server/play/channel.hpp"
#include "server/play/live_session.hpp"
#include "server/play/play_context.hpp"

namespace parley::play {

// What the store says of a hello.
struct Visitor {
  accounts::Identity identity;
  task::Catalog known_tasks;  // those that it may be told of
};

class Player : public std::enable_shared_from_this<Player> {
 public:
  using TaskIds = std::shared_ptr<const std::vector<std::string>>;

  Player(PlayContext& context, accounts::Identity identity, TaskIds known_tasks, Channel channel)
      : context_(context),
        identity_(std::move(identity)),
        known_tasks_(std::move(known_tasks)),
        channel_(std::move(channel)) {}

  PlayContext& context() const { return context_; }
  const accounts::Identity& identity() const { return identity_; }
  Channel& channel() { return channel_; }
  // The same each time that it resumes.
  protocol::Welcome welcome() const;

  // Any message but a hello or an ack.
  void handle(const protocol::ClientMessage& message);
  void send(const protocol::ServerMessage& message) { channel_.send(encode(message)); }
  void refuse(const protocol::Refusal& refusal);
  // A browser cannot ping. It sends an ack of nothing, to learn that the connection still works.
  void answer_probe();
  // A case's input can be long, so it goes only as fast as the channel has room.
  void send_held();

  // False while it waits for the store. The channel is woken when that may have changed.
  bool wants_input() const;
  // About how much memory its sessions, suites and channel take.
  std::size_t held_bytes() const;
  // `now` is from the steady clock.
  void check_deadlines(base::Time now);
  // The client has gone: what it had open is abandoned.
  void leave();
  // The server is stopping, which is not the contestant's fault.
  void interrupt();

  // The rest is for its sessions and suites. Without a suite, this stops all sessions.
  void stop_sessions(protocol::Verdict verdict, const std::string& message,
                     const LiveSuite* suite = nullptr);
  std::shared_ptr<LiveSession> remove_session(protocol::SessionNumber number);
  bool remove_suite(protocol::SuiteNumber number) { return suites_.erase(number) > 0; }
  // Counts a write as unfinished until `done` has run.
  Recorder::Done when_stored(Recorder::Done done);

 private:
  // The messages that open something are in player_starts.cpp.
  void start(const protocol::Start& message);
  void start(const protocol::Join& message);
  void start(const protocol::StartSuite& message);
  void start(const protocol::StartCase& message);
  void open_session(protocol::SessionNumber number,
                    const std::function<Opened(const Participant&)>& make);
  void open_suite(protocol::SuiteNumber number, const std::shared_ptr<LiveSuite>& suite);
  // Holds input back while `work` runs on a worker. `done` is left out if the player has gone.
  template <class T>
  void read(std::function<protocol::Expected<T>(store::Database&)> work,
            std::function<void(protocol::Expected<T>)> done);

  void play(protocol::SessionNumber number, const protocol::ClientMessage& move);
  void end_suite(protocol::SuiteNumber number);

  PlayContext& context_;
  const accounts::Identity identity_;  // workers read it
  TaskIds known_tasks_;
  Channel channel_;
  std::map<protocol::SessionNumber, std::shared_ptr<LiveSession>> sessions_;  // joined ones too
  std::map<protocol::SuiteNumber, std::shared_ptr<LiveSuite>> suites_;
  protocol::SessionNumber highest_session_ = 0;
  protocol::SuiteNumber highest_suite_ = 0;
  int wrong_codes_ = 0;
  std::size_t unfinished_writes_ = 0;
  bool is_starting_ = false;  // a message waits for the store
  bool is_gone_ = false;
};

}  // namespace parley::play
