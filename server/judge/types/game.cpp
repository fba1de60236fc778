// The solution's functions play a built-in game, with a fresh process for each role.
#include <algorithm>
#include <deque>
#include <stdexcept>

#include "server/judge/task_type.hpp"
#include "server/task/local_referee.hpp"
#include "server/task/practice.hpp"

namespace parley::judge {
namespace {

struct GamePlay {
  task::LocalReferee referee;
  languages::RunLog log;

  bool has_failed() {
    return referee.has_ended() && referee.record().result.verdict != protocol::Verdict::accepted;
  }
};

bool is_all_or_nothing(const protocol::Manifest& manifest, const JobCase& item) {
  return item.place &&
         std::ranges::find(manifest.groups, item.place->group, &protocol::Group::name)->scoring ==
             protocol::Scoring::all_or_nothing;
}

}  // namespace

// Plays the whole group role by role: every first player, then every second. One case after
// another, a first player could tell its partner something by the moment at which it returns.
std::vector<PlayedCase> run_game_case(const CaseContext& context, const Upload& upload,
                                      std::span<const JobCase> cases) {
  const task::Task& task = context.task;
  std::deque<GamePlay> plays;
  for (const JobCase& item : cases) {
    if (!plays.empty() && (!item.place || item.place->group != cases.front().place->group)) break;
    plays.push_back({task::LocalReferee(
        task, task::match_for(task, {item.whole_case}, upload.options), upload.options)});
  }
  const bool stops_at_failure = is_all_or_nothing(task.manifest(), cases.front());
  while (std::ranges::any_of(plays, [](GamePlay& play) { return !play.referee.has_ended(); })) {
    languages::RolePlayer player(upload.program, task.manifest(), context.sandbox);
    for (std::size_t i = 0; i < plays.size(); ++i) {
      GamePlay& play = plays[i];
      const auto invocation = play.referee.next_invocation();
      if (!invocation) continue;
      upload.before_run();
      player.play(*invocation, play.referee, play.log);
      if (stops_at_failure && play.has_failed()) {
        while (plays.size() > i + 1) plays.pop_back();
      }
    }
  }
  std::vector<PlayedCase> played;
  for (const GamePlay& play : plays) {
    task::SessionRecord& record = played.emplace_back(PlayedCase{play.referee.record()}).record;
    if (record.result.verdict == protocol::Verdict::judge_error)
      throw std::runtime_error(record.result.message);
    add_isolated_run(record, play.log);
  }
  return played;
}

}  // namespace parley::judge
