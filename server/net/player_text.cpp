// A player's sessions of problem packages.
#include <fmt/core.h>

#include "server/net/package_practice.hpp"
#include "server/net/player.hpp"
#include "server/net/text_session.hpp"

namespace parley::net {
namespace {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

// Each has a thread and a sandbox.
constexpr std::size_t max_on_a_connection = 8;
constexpr int max_on_the_server = 256;

}  // namespace

Expected<> Player::check_new_text_session(SessionNumber number) const {
  if (auto allowed = check_new_session(number); !allowed) return allowed;
  const judge::Problem problem = context_.workshop != nullptr
                                     ? context_.workshop->sandbox_problem()
                                     : "the server was started with --judges 0";
  if (problem)
    return Error{code::unavailable, "this server cannot run a package's validator: " + *problem};
  if (text_sessions_.size() >= max_on_a_connection) {
    return Error{
        code::limit,
        fmt::format("a connection may have {} open sessions of packages; finish one of them first",
                    max_on_a_connection)};
  }
  if (TextSession::count() >= max_on_the_server) {
    return Error{
        code::limit,
        fmt::format("the server has its limit of {} open sessions of packages; try again soon",
                    max_on_the_server)};
  }
  return {};
}

void Player::start_text(const protocol::Start& start, const package::PackageTask& task) {
  if (const auto allowed = check_new_text_session(start.session); !allowed)
    return refuse(allowed.error(), start.session);
  const game::Time now = context_.clock();
  const auto item =
      context_.store.read([&](store::Database& database) -> Expected<const package::Case*> {
        if (const auto allowed = check_open(database, task, identity_.account, now); !allowed)
          return allowed.error();
        return practice_case(task, practice_of(database, task, now), start.choice);
      });
  if (!item) return refuse(item.error(), start.session);
  open_text(start.session, task, **item, {});
}

void Player::start_text(const protocol::StartCase& start, LiveSuite& suite) {
  if (const auto allowed = check_new_text_session(start.session); !allowed)
    return refuse(allowed.error(), start.session);
  const auto taken = suite.start_case(start.index);
  if (!taken) return refuse(taken.error(), start.session);
  const package::PackageTask& task = *package::as_package(suite.task());
  open_text(start.session, task, **task.find_case(protocol::Json::parse(taken->whole_case)),
            {start.suite, suite.places()[static_cast<std::size_t>(start.index)]});
}

void Player::open_text(SessionNumber number, const package::PackageTask& task,
                       const package::Case& item, Belonging belonging) {
  highest_session_ = number;
  ++context_.metrics.open_sessions;
  // The entry keeps this player alive until the session's thread has said its last.
  Recorder& recorder = context_.recorder;
  TextSession::Events events{
      [this, &recorder](protocol::ServerMessage message) {
        recorder.post([this, message = std::move(message)] { send(message); });
      },
      [this, &recorder, number](game::SessionRecord record) {
        recorder.post([this, number, record = std::move(record)] {
          const auto ended = text_sessions_.extract(number);
          store_record(number, record, ended.mapped().belonging, {});
        });
      }};
  text_sessions_[number] = {shared_from_this(), std::move(belonging),
                            std::make_shared<TextSession>(number, *context_.workshop, task, item,
                                                          context_.clock(), std::move(events))};
}

template <class Message>
void Player::pass_to_text_session(const Message& message) {
  if (const auto found = text_sessions_.find(message.session); found != text_sessions_.end()) {
    return found->second.session->take(message, context_.clock());
  }
  refuse_move(message.session);
}

void Player::handle(const protocol::Output& output) { pass_to_text_session(output); }

void Player::handle(const protocol::Exit& exit) { pass_to_text_session(exit); }

}  // namespace parley::net
