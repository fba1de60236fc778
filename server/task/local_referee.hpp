// A LocalReferee is a session in this process, for a program that the server runs itself. It has
// no deadlines: whoever runs the program limits its time.
#pragma once

#include "protocol/referee.hpp"
#include "server/task/session.hpp"

namespace parley::task {

class LocalReferee final : public protocol::Referee {
 public:
  LocalReferee(const Task& task, Match match, const Settings& options,
               base::Clock clock = base::system_time)
      : clock_(std::move(clock)),
        session_(task, std::move(match), options, {base::Duration::max(), base::Duration::max()},
                 clock_()) {}

  std::optional<protocol::Invocation> next_invocation() override {
    return session_.has_ended() ? std::nullopt : std::optional(session_.invocation());
  }

  std::optional<int> call(const std::string& function,
                          std::vector<protocol::Argument> args) override {
    const Effect effect = session_.call(function, args, clock_());
    const auto* reply = std::get_if<Reply>(&effect);
    return reply != nullptr ? reply->value : std::nullopt;
  }

  void give_return(std::optional<protocol::Argument> value) override {
    session_.give_return(value, clock_());
  }

  void resign(Verdict reason, const std::string& message) override {
    session_.stop(reason, message, clock_());
  }

  bool has_ended() override { return session_.has_ended(); }
  SessionRecord record() const { return session_.record(); }

 private:
  base::Clock clock_;
  Session session_;
};

}  // namespace parley::task
