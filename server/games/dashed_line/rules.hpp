// The rules of `dashed-line`: steer a turtle so that it paints exactly the right picture.
#pragma once

#include <algorithm>

#include "server/games/dashed_line/picture.hpp"
#include "server/task/game.hpp"

namespace parley::games::dashed_line {

inline constexpr int max_calls = 5000;
inline constexpr int max_travel_steps = 20000;

class Rules final : public task::Game {
 public:
  explicit Rules(const Case& line) : line_(line), turtle_(line.heading) {}

  task::Turn begin() override { return {0, {line_.length}}; }
  std::variant<task::Reply, task::Outcome> call(std::string_view function,
                                                std::span<const int> args) override;
  std::variant<task::Turn, task::Outcome> end_turn(std::int64_t value) override;
  std::size_t grown_bytes() const override { return turtle_.strokes().capacity() * sizeof(Pixel); }

  const Case& line() const { return line_; }
  const Turtle& turtle() const { return turtle_; }
  int calls_left() const { return std::max(0, max_calls - calls_); }
  int steps_left() const { return std::max(0, max_travel_steps - travel_steps_); }

 private:
  Case line_;
  Turtle turtle_;
  int calls_ = 0;
  int travel_steps_ = 0;
};

}  // namespace parley::games::dashed_line
