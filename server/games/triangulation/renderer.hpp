// How a game of this task is shown to a person.
#pragma once

#include "protocol/json.hpp"
#include "server/games/triangulation/rules.hpp"

namespace parley::games::triangulation {

class PolygonRenderer final : public task::Renderer {
 public:
  explicit PolygonRenderer(const Rules& rules) : rules_(rules) {}

  task::Frame next_frame() override {
    return {rules_.score_if_right(), protocol::dump({{"queries_left", rules_.queries_left()}})};
  }

  std::string scene() const override {
    const Triangulation& drawing = rules_.drawing();
    const std::vector<Chord> closest = closest_diagonals(drawing);
    protocol::Json pairs = protocol::Json::array();
    for (const Chord chord : closest) pairs.push_back({chord.a, chord.b});
    return protocol::dump(
        {{"closest", std::move(pairs)},
         {"distance", distance(drawing.n, closest.front())},
         {"plot", {{"size", drawing.n}, {"full_marks_queries", full_marks_queries(drawing.n)}}}});
  }

 private:
  const Rules& rules_;
};

}  // namespace parley::games::triangulation
