// A Referee is one session as a contestant's program sees it, through blocking calls. The same
// program can so be played against a server over the network or against a session in memory.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/verdict.hpp"

namespace parley::protocol {

// What the judge passes to the contestant.
using Value = std::variant<int, std::vector<int>>;

// What the contestant passes to the judge: an integer, or the text of something that is none.
using Argument = std::variant<std::int64_t, std::string>;

struct Invocation {
  std::string role;
  std::string function;
  std::vector<Value> args;
};

class Referee {
 public:
  virtual ~Referee() = default;

  // Waits for the next function to run. Empty once the session has ended.
  virtual std::optional<Invocation> next_invocation() = 0;

  // Calls a function of the judge's and gives its value. Empty if the function is void or the
  // session has ended; has_ended() tells which.
  virtual std::optional<int> call(const std::string& function, std::vector<Argument> args) = 0;

  // The invoked function has ended.
  virtual void give_return(std::optional<Argument> value) = 0;

  // Reports the program's own failure. It changes nothing if an earlier move ended the session.
  virtual void resign(Verdict reason, const std::string& message) = 0;

  // Never waits, so over a network it can lag behind a void call that ended the session.
  virtual bool has_ended() = 0;
};

}  // namespace parley::protocol
