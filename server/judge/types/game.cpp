// The solution's functions play a built-in game, with each role apart and each game fresh.
#include <algorithm>
#include <deque>
#include <memory>
#include <stdexcept>

#include "server/judge/task_type.hpp"
#include "server/judge/work_ahead.hpp"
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

// Their positions.
std::vector<std::size_t> unended(std::deque<GamePlay>& plays) {
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < plays.size(); ++i) {
    if (!plays[i].referee.has_ended()) positions.push_back(i);
  }
  return positions;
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
  const auto make_player = [&]() -> WorkAhead::DoPart {
    auto player =
        std::make_shared<languages::RolePlayer>(upload.program, task.manifest(), context.sandbox);
    return [&plays, player](std::size_t i) {
      player->play(plays[i].referee.next_invocation().value(), plays[i].referee, plays[i].log);
    };
  };
  double runs = 0;
  const auto before_run = [&] {
    upload.before_run(runs / static_cast<double>(task.manifest().roles.size()));
  };
  for (auto going = unended(plays); !going.empty(); going = unended(plays)) {
    std::size_t kept = plays.size();
    {
      WorkAhead players(upload.pool, plays.size(), make_player);
      for (std::span rest(going); !rest.empty() && rest.front() < kept; rest = rest.subspan(1)) {
        players.finish_first(rest, before_run);
        ++runs;
        if (stops_at_failure && plays[rest.front()].has_failed()) kept = rest.front() + 1;
      }
    }
    while (plays.size() > kept) plays.pop_back();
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
