// Ranked attempts: who may make one, which cases it meets, and what is kept of it for standings.
#pragma once

#include <cstddef>
#include <span>

#include "protocol/report.hpp"
#include "server/contest/contest.hpp"
#include "server/store/ranked.hpp"
#include "server/task/task.hpp"

namespace parley::contest {

using store::Points;
using store::RankedAttempt;

// Whether it uses up one of the task's attempts. No hidden case decides that.
bool is_charged(const RankedAttempt& ranked);

// Whether the viewer may make this attempt at its `created_at`. Gives the options that the contest
// sets. To hold, it must be asked in the transaction that adds the attempt.
Expected<protocol::Settings> admit(Database& database, const accounts::Viewer& viewer,
                                   const store::Attempt& attempt);

// The id of its contest, or of the one that it upsolves. Empty for other practice.
const std::string& contest_of_cases(const store::Attempt& attempt);

// Fresh for each remote attempt, since playing reveals it. The same for all uploads to one task of
// one contest. Under ICPC rules none of its cases is hidden.
task::Suite ranked_suite(Database& database, const task::Task& task, const store::Attempt& attempt);

// The index of the latest judging that the judge did not fail at. If it failed at all of them, it
// is the latest of those that came furthest.
std::size_t counting_judging(std::span<const store::Judging> oldest_first);

Points whole_points(const protocol::Report& report);

// `sealed` and `whole` are the reports of the last of these judgings.
store::Ranking ranking_of(std::span<const store::Judging> oldest_first,
                          const protocol::Report& sealed, const protocol::Report* whole);
void log_failed_rejudging(Database& database, const std::string& attempt_id, Time now);

// Keeps the sealed report beside the attempt's latest judging, and for standings the points of the
// judging that counts. `whole` is null while its hidden cases are still to be judged.
void rank_attempt(Database& database, const protocol::Report& sealed,
                  const protocol::Report* whole);

}  // namespace parley::contest
