#include "server/languages/resident.hpp"

#include <algorithm>
#include <sstream>
#include <thread>
#include <utility>

namespace parley::languages {
namespace {

using std::chrono::steady_clock;

// For a stub to end a game that is over. If a busy machine takes longer, that costs only a start.
constexpr std::chrono::milliseconds max_parting{150};
// What a game may leave to the next one's account of memory.
constexpr std::int64_t max_growth_kib = std::int64_t{24} << 10U;

// Only the keeper counts a process for which nobody waits, and it reports when the run ends. That
// is needless after a game that was too short to break its limit, even on every core.
bool may_hide_breach(steady_clock::duration game, const sandbox::RunLimits& limits) {
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  return game * cores > limits.cpu_time;
}

// The keeper's limit covers all games, so it has room for one more after those that are allowed.
sandbox::RunSpec for_many_games(sandbox::RunSpec spec) {
  spec.command.emplace_back("--stay");
  spec.limits.cpu_time *= 2;
  return spec;
}

}  // namespace

Resident::Resident(const sandbox::Sandbox& sandbox, const sandbox::RunSpec& spec,
                   const Language& language)
    : limits_(spec.limits), language_(language), run_(sandbox, for_many_games(spec)) {}

bool Resident::start_game() {
  figures_.reset();
  held_.clear();
  run_.start_lap(limits_);
  run_.send("!");
  for (mark_.clear(); !mark_.ends_with('\n');) {
    const auto output = run_.receive();
    if (!output) return false;
    mark_ += *output;
  }
  mark_.pop_back();
  if (!bare_memory_kib_) bare_memory_kib_ = run_.first_process_usage().peak_memory_kib;
  game_started_at_ = steady_clock::now();
  return true;
}

std::optional<std::string> Resident::take() {
  if (figures_) return std::nullopt;
  auto output = run_.take();
  if (mark_.empty()) return output;
  if (!output) return held_.empty() ? output : std::exchange(held_, "");
  held_ += *output;
  std::size_t own_bytes = held_.find(mark_);
  if (own_bytes == std::string::npos) {
    own_bytes =
        std::max(held_.rfind('\n') + 1, held_.size() - std::min(held_.size(), mark_.size()));
  } else if (held_.ends_with('\n')) {
    figures_ = held_.substr(own_bytes + mark_.size());
  }
  output = held_.substr(0, own_bytes);
  held_.erase(0, own_bytes);
  return output;
}

void Resident::await_end(bool awaits_reply) {
  if (mark_.empty() || figures_) return;
  if (awaits_reply) run_.send("end\n");
  const auto deadline = steady_clock::now() + max_parting;
  do {
    sandbox::Run::wait_for({&run_});
  } while (take() && !figures_ && steady_clock::now() < deadline);
}

sandbox::Ending Resident::end_game() {
  can_play_again_ = false;
  if (!figures_) return run_.finish();

  std::int64_t microseconds = 0;
  sandbox::Usage total;
  const bool forks =
      !(std::istringstream(*figures_) >> microseconds >> total.peak_memory_kib).fail();
  total.cpu_time = std::chrono::microseconds(microseconds);
  if (!forks) total = run_.first_process_usage();
  sandbox::Ending ending = run_.end_lap(total);
  if (forks && !ending.breach) {  // a sample includes the fork server
    ending.usage.peak_memory_kib =
        std::max(total.peak_memory_kib, ending.usage.peak_memory_kib - *bare_memory_kib_);
  }
  // Java tells only of the first time that it runs out, even if that was caught.
  const bool was_refused_memory =
      language_.ran_out_of_memory({.exit_status = 1, .debug_output = ending.debug_output});
  const bool may_hide_time =
      forks && may_hide_breach(steady_clock::now() - game_started_at_, limits_);
  can_play_again_ = !ending.breach && !was_refused_memory && !may_hide_time &&
                    total.cpu_time < limits_.cpu_time &&
                    total.peak_memory_kib < *bare_memory_kib_ + max_growth_kib;
  if (can_play_again_) return ending;

  sandbox::Ending last = run_.finish();
  if (last.breach) return last;
  ending.usage.cpu_time = last.usage.cpu_time;
  return ending;
}

}  // namespace parley::languages
