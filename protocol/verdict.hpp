// The ways in which a session can end, and their names on the wire.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace parley::protocol {

enum class Verdict : std::uint8_t {
  accepted,
  partial,
  wrong_answer,
  invalid_call,
  query_limit,
  time_limit,
  idle,
  memory_limit,
  output_limit,
  runtime_error,
  compile_error,
  abandoned,
  judge_error,
  withheld,
};

// Who ran the program: its author, or the server in a sandbox.
enum class Trust : std::uint8_t { remote, isolated };

std::string_view name_of(Verdict verdict);
std::string_view name_of(Trust trust);
std::optional<Verdict> verdict_named(std::string_view name);
Trust trust_named(std::string_view name);

// Whether this is the contestant's own failure, and so a reason that `resign` may give.
bool is_contestant_failure(Verdict verdict);

}  // namespace parley::protocol
