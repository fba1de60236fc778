// A LiveSuite is a suite that a client is playing: which cases have been started, and the stored
// results of those that have ended.
#pragma once

#include <vector>

#include "protocol/report.hpp"
#include "server/game/task.hpp"
#include "server/store/attempts.hpp"

namespace parley::net {

class LiveSuite {
 public:
  LiveSuite(const game::Task& task, store::Attempt attempt, game::Suite cases,
            game::Settings options);

  const game::Task& task() const { return *task_; }
  const store::Attempt& attempt() const { return attempt_; }
  const game::Settings& options() const { return options_; }
  const std::vector<protocol::Place>& places() const { return places_; }

  // Each case is given out once.
  protocol::Expected<game::Match> start_case(int index);
  // A started case has ended. It has no result if that could not be stored.
  void end_case(std::optional<protocol::CaseResult> result, game::Time now);
  // No more cases will start.
  void close() { closed_ = true; }

  bool is_closed() const { return closed_; }
  // Whether no case has been open for this long.
  bool has_rested_for(game::Duration duration, game::Time now) const;
  bool is_finished() const;
  bool has_lost_a_result() const { return lost_a_result_; }
  protocol::Report report() const;

 private:
  const game::Task* task_;
  store::Attempt attempt_;
  game::Suite cases_;
  game::Settings options_;
  std::vector<protocol::Place> places_;
  std::vector<bool> started_;
  std::vector<protocol::CaseResult> results_;
  std::size_t started_count_ = 0;
  std::size_t ended_count_ = 0;
  game::Time last_ended_at_;
  bool closed_ = false;
  bool lost_a_result_ = false;
};

}  // namespace parley::net
