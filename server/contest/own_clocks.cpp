#include "server/contest/own_clocks.hpp"

#include <algorithm>

namespace parley::contest {

Json own_clocks_json(const View& view) {
  const Contest& contest = view.contest;
  const bool is_homework = contest.definition.open_for.has_value();
  Json clocks = Json::array();
  for (const accounts::Account& account : accounts_in_standings(view.database, contest)) {
    const auto found = contest.clocks.find(account.username);
    const auto clock = found == contest.clocks.end() ? store::PersonalClock{} : found->second;
    if (!is_homework && !clock.window_start && clock.extra == Duration()) continue;
    const char* kind = clock.window_start ? "window" : "extra_time";
    const auto window = is_homework && !clock.window_start ? std::nullopt : contest.window(account);
    clocks.push_back(
        {{"username", account.username},
         {"name", account.label},
         {"kind", is_homework ? "homework" : kind},
         {"extra_minutes", std::chrono::round<std::chrono::minutes>(clock.extra).count()},
         {"phase", name_of(window ? contest.phase(account, view.now) : Phase::upcoming)},
         {"start", window ? Json(base::iso_time(window->start)) : Json()},
         {"end", window ? Json(base::iso_time(window->end)) : Json()}});
  }
  // Times in this form sort as text does.
  std::stable_sort(clocks.begin(), clocks.end(), [](const Json& one, const Json& other) {
    return !one.at("end").is_null() &&
           (other.at("end").is_null() || one.at("end") < other.at("end"));
  });
  return clocks;
}

}  // namespace parley::contest
