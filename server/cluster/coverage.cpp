#include "server/cluster/coverage.hpp"

#include <fmt/core.h>

#include <utility>

namespace parley::cluster {
namespace {

judge::Problem obstacle_in(const Fleet& fleet, const submissions::Needs& needs) {
  std::vector<Pool> pools = fleet.pools();
  if (can_take(pools, needs)) return std::nullopt;
  if (auto own = fleet.own_pool()) pools.push_back(std::move(*own));
  if (can_take(pools, needs)) return std::nullopt;
  if (pools.empty()) return "no judging machine is connected";
  for (const languages::Language& language : languages::languages()) {
    if (needs.languages.contains(language.id) && !can_take(pools, {.languages = {language.id}}))
      return fmt::format("no judging machine has {}", language.title);
  }
  return "no judging machine is fit for it; the organisers can see why";
}

}  // namespace

submissions::Judges with_workers(const submissions::Judges& own, const Fleet& fleet) {
  submissions::Judges all = own;
  all.obstacle = [&fleet](const submissions::Needs& needs) { return obstacle_in(fleet, needs); };
  all.known_problem = [&fleet](const languages::Language& language) {
    return obstacle_in(fleet, {.languages = {language.id}});
  };
  all.problem = [&fleet, of = all.known_problem](const languages::Language* language) {
    return language != nullptr ? of(*language) : obstacle_in(fleet, {});
  };
  all.is_offered = [&fleet](const languages::Language& language) {
    return is_installed(language) || fleet.workers_have(language);
  };
  all.reason_to_refuse = [&fleet, of = all.known_problem](const languages::Language& language) {
    return fleet.workers_have(language) || fleet.awaits_workers() ? judge::Problem() : of(language);
  };
  return all;
}

}  // namespace parley::cluster
