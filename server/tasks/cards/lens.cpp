#include "server/tasks/cards/lens.hpp"

#include "protocol/json.hpp"

namespace parley::tasks::cards {
namespace {

class DeckLens final : public game::Lens {
 public:
  explicit DeckLens(const Rules& rules) : rules_(rules) {}

  std::string scene() const override {
    return protocol::dump({{"row", rules_.row()},
                           {"cycles_before", cycles(rules_.dealt().deck)},
                           {"cycles_after", cycles(rules_.row())}});
  }

 private:
  const Rules& rules_;
};

}  // namespace

std::unique_ptr<game::Lens> lens_on(const Rules& rules) {
  return std::make_unique<DeckLens>(rules);
}

}  // namespace parley::tasks::cards
