// Takes out of results and records what a Permission does not allow. It decides nothing.
#pragma once

#include <optional>
#include <vector>

#include "protocol/report.hpp"
#include "server/contest/disclosure.hpp"

namespace parley::contest {

// A ranked result as its author sees it during the contest.
protocol::CaseResult seal(protocol::CaseResult result);

// The report of the visible cases alone, out of their share of the points. `places` has them all.
protocol::Report seal(const protocol::Report& report, const protocol::Manifest& task,
                      const std::vector<protocol::Place>& places);

// Takes out of a package's record all that could tell of its case, unless that is a sample. The
// message that the validator meant for the author stays, as does the one for organisers.
void hide_secret_case(task::SessionRecord& record);

// Empty if the audience may not know of it.
std::optional<Json> disclose(task::SessionRecord record, const Permission& permission);

// For these three, the access must not be `none`.

// The line of a list.
Json attempt_summary(store::Attempt attempt, Access access);
// The same, with its latest report and, with full access, the earlier ones. A package's secret
// cases stay in them.
Json attempt_with_reports(Database& database, const store::Attempt& attempt, Access access,
                          bool with_workers = false);
// The same, with each case as the audience may see it.
Json disclose(Database& database, const store::Attempt& attempt, const Permission& permission);

}  // namespace parley::contest
