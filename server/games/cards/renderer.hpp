// How a game of this task is shown to a person.
#pragma once

#include "protocol/json.hpp"
#include "server/games/cards/rules.hpp"

namespace parley::games::cards {

class DeckRenderer final : public task::Renderer {
 public:
  explicit DeckRenderer(const Rules& rules) : rules_(rules) {}

  task::Frame next_frame() override { return {rules_.is_lost() ? 0.0 : 100.0}; }

  std::string scene() const override {
    return protocol::dump({{"row", rules_.row()},
                           {"cycles_before", cycles(rules_.dealt().deck)},
                           {"cycles_after", cycles(rules_.row())}});
  }

 private:
  const Rules& rules_;
};

}  // namespace parley::games::cards
