// An upload is judged in stages, which its attempt's state names. At `queued` a ranked upload meets
// only its visible cases; if it has hidden ones it is then `finishing`. Any other has one stage.
#pragma once

#include <string>
#include <vector>

#include "server/judge/job.hpp"
#include "server/store/uploads.hpp"

namespace parley::submissions {

struct Stage {
  const task::Task& task;
  store::Attempt attempt;
  std::vector<protocol::Place> places;  // of all stages
  judge::Job job;
  bool has_later_stage = false;
};

struct StageResult {
  store::Attempt attempt;   // in its next state
  protocol::Report report;  // of all stages so far
  protocol::Report sealed;  // of a ranked upload
  std::vector<task::SessionRecord> sessions;
  int task_version = 0;  // 0 if the judge failed
  std::string worker;    // empty likewise
};

Stage plan_stage(store::Database& database, const task::Task& task, const store::Upload& upload);
// All its cases as one stage, for an upload that is `done`.
Stage plan_whole(store::Database& database, const task::Task& task, const store::Upload& upload);

// The job as bytes. Its files may be large, so the stage does not keep them.
std::string take_job(Stage& stage);

// Throws if the judge is at fault.
StageResult result_of(store::Database& database, const Stage& stage, judge::JobResult judged,
                      base::Time now);

// The points of visible cases that were judged earlier stand.
StageResult judge_error_for(store::Database& database, const store::Attempt& attempt);

// Stores the result and ends the try. False, with nothing stored, if that try is not the open one.
bool commit(store::Database& database, const std::string& try_id, const StageResult& result,
            base::Time now);

}  // namespace parley::submissions
