#include "server/contest/own_clocks.hpp"

#include <algorithm>
#include <tuple>

namespace parley::contest {

Json own_clocks_json(const View& view) {
  const Contest& contest = view.contest;
  const bool is_homework = contest.is_homework();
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
         {"phase", name_of(contest.phase(account, view.now))},
         {"start", window ? Json(base::iso_time(window->start)) : Json()},
         {"end", window ? Json(base::iso_time(window->end)) : Json()}});
  }
  // Times in this form sort as text does.
  const auto place = [](const Json& clock) {
    return std::tuple(clock.at("end").is_null(), clock.at("end"), clock.at("username"));
  };
  std::sort(clocks.begin(), clocks.end(),
            [&](const Json& one, const Json& other) { return place(one) < place(other); });
  return clocks;
}

}  // namespace parley::contest
