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
  all.has_workers = true;
  all.problem = [&fleet](const languages::Language* language) {
    return obstacle_in(fleet, language == nullptr
                                  ? submissions::Needs()
                                  : submissions::Needs{.languages = {language->id}});
  };
  all.is_offered = [&fleet](const languages::Language& language) {
    // Until a worker is known, the server's languages are the best guess.
    return fleet.workers_have(language) ||
           (is_installed(language) && (fleet.has_own_judges() || !fleet.has_had_workers()));
  };
  all.reason_to_refuse = [&fleet, of = all.problem](const languages::Language& language) {
    return fleet.workers_have(language) || fleet.awaits_workers() ? judge::Problem()
                                                                  : of(&language);
  };
  all.known_problem = all.reason_to_refuse;
  return all;
}

}  // namespace parley::cluster
