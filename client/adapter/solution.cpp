#include "client/adapter/solution.hpp"

#include <cstdint>

#include "client/adapter/binding.hpp"

namespace parley::adapter {
namespace {

// Not a std::exception, so that a solution's own handlers let it pass.
struct SessionOver {};

thread_local protocol::Referee* current_referee = nullptr;

std::optional<int> call(const char* function, std::initializer_list<int> args) {
  std::vector<protocol::Argument> arguments;
  arguments.reserve(args.size());
  for (const int value : args) arguments.emplace_back(std::int64_t{value});
  return current_referee->call(function, std::move(arguments));
}

}  // namespace

int ask(const char* function, std::initializer_list<int> args) {
  const std::optional<int> value = call(function, args);
  if (!value) throw SessionOver{};
  return *value;
}

void tell(const char* function, std::initializer_list<int> args) {
  call(function, args);
  if (current_referee->has_ended()) throw SessionOver{};
}

void play(const Solution& solution, protocol::Referee& referee) {
  current_referee = &referee;
  while (const auto invocation = referee.next_invocation()) {
    try {
      const std::optional<int> value = solution.run(*invocation);
      referee.give_return(value ? std::optional<protocol::Argument>(std::int64_t{*value})
                                : std::nullopt);
    } catch (const SessionOver&) {
      return;
    }
  }
}

const Solution* find_reference(std::string_view task) {
  for (const Solution& solution : references()) {
    if (solution.task == task) return &solution;
  }
  return nullptr;
}

}  // namespace parley::adapter
