#include "server/task/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "protocol/text.hpp"
#include "server/task/practice.hpp"

namespace parley::task {
namespace {

using protocol::Argument;
using protocol::Error;

constexpr std::size_t max_function_characters = 64;
constexpr std::size_t max_message_characters = 2000;

Error invalid(std::string message) { return {"", std::move(message)}; }

Expected<std::vector<int>> check_call(const protocol::Role& role, const std::string& name,
                                      std::span<const Argument> args) {
  const protocol::Function* function = find_call(role, name);
  if (function == nullptr) {
    const auto names = std::views::transform(role.calls, &protocol::Function::name);
    return invalid(fmt::format("{} cannot call this function; it may call {}", role.entry.name,
                               fmt::join(names, ", ")));
  }
  if (args.size() != function->parameters.size()) {
    // A replay knows only the arguments that were kept, and must come to the same words.
    const std::size_t kept = std::min(args.size(), Transcript::max_kept_arguments);
    return invalid(
        fmt::format("{} takes {}, not {}{}", signature(*function),
                    protocol::counted(std::ssize(function->parameters), "argument", "arguments"),
                    kept, kept == Transcript::max_kept_arguments ? " or more" : ""));
  }
  std::vector<int> values;
  values.reserve(args.size());
  for (const protocol::Parameter& parameter : function->parameters) {
    const Argument& argument = args[values.size()];
    if (const auto* text = std::get_if<std::string>(&argument)) {
      return invalid(fmt::format("{} must be an integer, not {}", parameter.name, *text));
    }
    const auto value = std::get<std::int64_t>(argument);
    if (value < parameter.min || value > parameter.max) {
      return invalid(fmt::format("{} = {} is outside {}..{}", parameter.name, value, parameter.min,
                                 parameter.max));
    }
    values.push_back(static_cast<int>(value));
  }
  return values;
}

double seconds(base::Duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

std::optional<std::string> missed_deadline(const Deadlines& deadlines, base::Time started_at,
                                           base::Time last_move_at, base::Time now) {
  if (now - last_move_at >= deadlines.move)
    return fmt::format("no move came within the move deadline of {} s", seconds(deadlines.move));
  if (now - started_at < deadlines.session) return std::nullopt;
  return fmt::format("the case was not finished within the session deadline of {} s",
                     seconds(deadlines.session));
}

std::string reported_message(const std::string& message) {
  return message.empty() ? "the client resigned"
                         : protocol::shorten(message, max_message_characters);
}

Session::Session(const Task& task, Match match, const Settings& options, Deadlines deadlines,
                 base::Time now)
    : task_(&task),
      match_(std::move(match)),
      options_json_(protocol::dump(options_json(task.manifest(), options))),
      deadlines_(deadlines),
      started_at_(now),
      last_event_at_(now) {
  begin_turn(match_.game->begin());
}

template <class Move>
Effect Session::play(base::Time now, Move move) {
  if (has_ended()) return Reply{};
  if (std::holds_alternative<Ended>(check_deadlines(now))) return Ended{};
  last_event_at_ = now;
  try {
    return move();
  } catch (const std::exception& fault) {
    return end({Verdict::judge_error, 0, fmt::format("the judge failed: {}", fault.what())});
  }
}

Effect Session::call(const std::string& function, std::span<const Argument> args, base::Time now) {
  return play(now, [&] { return make_call(function, args); });
}

Effect Session::give_return(const std::optional<Argument>& value, base::Time now) {
  return play(now, [&] { return make_return(value); });
}

Effect Session::resign(Verdict reason, const std::string& message, base::Time now) {
  return play(now, [&] {
    reported_by_client_ = true;
    return end({reason, 0, reported_message(message)});
  });
}

Effect Session::stop(Verdict verdict, std::string message, base::Time now) {
  return play(now, [&] { return end({verdict, 0, std::move(message)}); });
}

Effect Session::check_deadlines(base::Time now) {
  auto missed =
      has_ended() ? std::nullopt : missed_deadline(deadlines_, started_at_, last_event_at_, now);
  if (!missed) return Reply{};
  last_event_at_ = now;
  return end({Verdict::time_limit, 0, std::move(*missed)});
}

Effect Session::make_call(const std::string& function, std::span<const Argument> args) {
  const auto values = check_call(*role_, function, args);
  if (!values) {
    const std::string name = protocol::shorten(function, max_function_characters);
    ++calls_[name];
    transcript_.add_invalid_call(name, args);
    return end_by_call(name, {Verdict::invalid_call, 0, values.error().message});
  }
  ++calls_[function];
  auto step = match_.game->call(function, *values);
  const auto* reply = std::get_if<Reply>(&step);
  transcript_.add_call(function, *values, reply != nullptr ? reply->value : std::nullopt);
  if (reply != nullptr) return *reply;
  return end_by_call(function, std::get<Outcome>(std::move(step)));
}

Effect Session::make_return(const std::optional<Argument>& value) {
  const bool is_due = role_->entry.returns_value;
  transcript_.add_return(is_due ? value : std::nullopt);
  if (is_due && (!value || std::holds_alternative<std::string>(*value))) {
    return end({Verdict::invalid_call, 0,
                fmt::format("{} must return an integer, but returned {}", role_->entry.name,
                            value ? std::get<std::string>(*value) : "nothing")});
  }
  auto step = match_.game->end_turn(is_due ? std::get<std::int64_t>(*value) : 0);
  if (auto* turn = std::get_if<Turn>(&step)) return begin_turn(std::move(*turn));
  return end(std::get<Outcome>(std::move(step)));
}

Effect Session::begin_turn(Turn turn) {
  role_ = &task_->manifest().roles.at(turn.role);
  invocation_ = {role_->name, role_->entry.name, std::move(turn.args)};
  queries_before_turn_ = queries();
  transcript_.add_invoke(invocation_);
  return invocation_;
}

Effect Session::end(Outcome outcome) {
  outcome_ = std::move(outcome);
  return Ended{};
}

Effect Session::end_by_call(const std::string& function, Outcome outcome) {
  if (outcome.verdict != Verdict::accepted) {
    outcome.message = fmt::format("{} {}: {}", function, calls_.at(function), outcome.message);
  }
  return end(std::move(outcome));
}

int Session::queries() const {
  int sum = 0;
  for (const auto& [function, count] : calls_) sum += count;
  return sum;
}

SessionRecord Session::record() const {
  const protocol::Manifest& manifest = task_->manifest();
  const Outcome& outcome = outcome_.value();
  Revealed revealed = match_.reveal();
  return {.result = {.verdict = outcome.verdict,
                     .score = outcome.score,
                     .queries = queries(),
                     .calls = calls_,
                     .message = outcome.message},
          .task = manifest.id,
          .task_version = manifest.version,
          .whole_case = std::move(revealed.whole_case),
          .options = options_json_,
          .transcript = transcript_.json(),
          .answer = std::move(revealed.answer),
          .reported_by_client = reported_by_client_,
          .started_at = started_at_,
          .ended_at = last_event_at_};
}

}  // namespace parley::task
