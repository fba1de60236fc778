// How a game of this task is shown to a person.
#pragma once

#include <span>

#include "protocol/json.hpp"
#include "server/games/dashed_line/rules.hpp"

namespace parley::games::dashed_line {

inline protocol::Json json_of(const Picture& picture) {
  protocol::Json pairs = protocol::Json::array();
  for (const Pixel pixel : picture) pairs.push_back({pixel.x, pixel.y});
  return pairs;
}

class CanvasRenderer final : public task::Renderer {
 public:
  explicit CanvasRenderer(const Rules& rules)
      : rules_(rules), turtle_(rules.turtle()), right_(right_picture(rules.line())) {}

  task::Frame next_frame() override {
    const auto strokes = std::span(turtle_.strokes()).subspan(seen_);
    seen_ += strokes.size();
    const Picture painted = picture_of({strokes.begin(), strokes.end()});
    is_spoilt_ = is_spoilt_ || !without(painted, right_).empty();
    const auto [x, y] = turtle_.position();
    return {is_spoilt_ ? 0.0 : 100.0, protocol::dump({{"painted", json_of(painted)},
                                                      {"x", x},
                                                      {"y", y},
                                                      {"heading", turtle_.heading()},
                                                      {"pen_is_down", turtle_.pen_is_down()},
                                                      {"calls_left", rules_.calls_left()},
                                                      {"steps_left", rules_.steps_left()}})};
  }

  std::string scene() const override {
    const Picture painted = turtle_.picture();
    return protocol::dump({{"expected", json_of(right_)},
                           {"missing", json_of(without(right_, painted))},
                           {"extra", json_of(without(painted, right_))}});
  }

 private:
  const Rules& rules_;
  const Turtle& turtle_;
  Picture right_;
  std::size_t seen_ = 0;
  bool is_spoilt_ = false;
};

}  // namespace parley::games::dashed_line
