#include "server/cluster/fitness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "server/cluster/machine.hpp"
#include "server/task/blobs.hpp"

namespace parley::cluster {
namespace {

using Votes = std::map<std::string, int>;

// "12.2" of "12.2.0".
std::string release_of(const std::string& version) {
  return version.substr(0, version.find('.', version.find('.') + 1));
}

std::string winner_of(const Votes& votes) {
  const auto winner = std::ranges::max_element(votes, {}, &Votes::value_type::second);
  return winner == votes.end() ? "" : winner->first;
}

std::string toolchain_in(const Machine& machine, const std::string& language) {
  const auto found = machine.toolchains.find(language);
  return found == machine.toolchains.end() ? "" : release_of(found->second);
}

std::vector<std::string> differences_of(const Machine& machine, const Standard& standard) {
  if (!standard.machine) return {fmt::format("it cannot be compared with {} yet", standard.name)};
  const Machine& wanted = *standard.machine;
  std::vector<std::string> found;
  const auto compare = [&](const std::string& what, const std::string& own,
                           const std::string& of_standard, const std::string& of_most) {
    const bool goes_by_most = of_standard.empty();
    const std::string& other = goes_by_most ? of_most : of_standard;
    if (own.empty() || other.empty() || own == other) return;
    found.push_back(fmt::format("its {} is {}, and that of {} is {}", what, own,
                                goes_by_most ? "most workers" : standard.name, other));
  };
  compare("sandbox", machine.sandbox, wanted.sandbox, standard.commonest.sandbox);
  for (const languages::Language& language : languages::languages()) {
    compare(language.title, toolchain_in(machine, language.id), toolchain_in(wanted, language.id),
            toolchain_in(standard.commonest, language.id));
  }
  const auto [slower, faster] = std::minmax(machine.speed, wanted.speed);
  if (faster > slower * (1 + standard.speed_margin_percent / 100.0)) {
    found.push_back(fmt::format("it is {:.2f} times as fast as {}, and the margin is {}%",
                                machine.speed / std::max(wanted.speed, 1e-3), standard.name,
                                standard.speed_margin_percent));
  }
  return found;
}

}  // namespace

Machine commonest_of(const std::vector<const Machine*>& machines) {
  Votes sandboxes;
  std::map<std::string, Votes> releases;
  for (const Machine* machine : machines) {
    ++sandboxes[machine->sandbox];
    for (const auto& [id, version] : machine->toolchains) ++releases[id][release_of(version)];
  }
  Machine commonest{.sandbox = winner_of(sandboxes)};
  for (const auto& [id, votes] : releases) commonest.toolchains[id] = winner_of(votes);
  return commonest;
}

Fitness fitness_of(const Report& report, const Standard& standard) {
  const Machine& machine = report.machine;
  if (machine.version != parley_version()) {
    return {.reasons = {fmt::format("it is Parley {}, and the server is {}; install the same",
                                    machine.version, parley_version())}};
  }
  if (!machine.problem.empty()) return {.reasons = {machine.problem}};
  if (report.load.judges == 0) return {.reasons = {"it has no judges"}};
  Fitness fitness{Pool{.judges = report.load.judges}, differences_of(machine, standard)};
  Pool& pool = *fitness.pool;
  for (const languages::Language& language : languages::languages()) {
    if (machine.toolchains.contains(language.id)) pool.languages.insert(language.id);
  }
  pool.takes_ranked = fitness.reasons.empty();
  const std::string hash = task::hash_of(fmt::to_string(fmt::join(pool.languages, " ")));
  pool.name = (pool.takes_ranked ? "ranked_" : "practice_") + hash.substr(0, 12);
  return fitness;
}

}  // namespace parley::cluster
