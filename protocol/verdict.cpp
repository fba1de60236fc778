#include "protocol/verdict.hpp"

#include <algorithm>
#include <array>

namespace parley::protocol {
namespace {

constexpr auto names = std::to_array<std::string_view>(
    {"accepted", "partial", "wrong_answer", "invalid_call", "query_limit", "time_limit", "idle",
     "memory_limit", "output_limit", "runtime_error", "compile_error", "abandoned", "judge_error",
     "withheld"});
static_assert(names.size() == static_cast<std::size_t>(Verdict::withheld) + 1);

}  // namespace

std::string_view name_of(Verdict verdict) { return names[static_cast<std::size_t>(verdict)]; }

std::string_view name_of(Trust trust) { return trust == Trust::isolated ? "isolated" : "remote"; }

std::optional<Verdict> verdict_named(std::string_view name) {
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Verdict>(found - names.begin());
}

Trust trust_named(std::string_view name) {
  return name == name_of(Trust::isolated) ? Trust::isolated : Trust::remote;
}

bool is_contestant_failure(Verdict verdict) {
  return verdict != Verdict::accepted && verdict != Verdict::partial &&
         verdict != Verdict::judge_error && verdict != Verdict::withheld;
}

}  // namespace parley::protocol
