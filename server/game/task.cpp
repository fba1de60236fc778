#include "server/game/task.hpp"

#include <nlohmann/json.hpp>

namespace parley::game {

Expected<Match> Task::draw_match(const Settings& params, Random& random,
                                 const Settings& options) const {
  return make_match(make_case(params, random), options);
}

}  // namespace parley::game
