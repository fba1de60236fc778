// The one place that decides what an audience may see of a record. Routes, messages, exports and
// the log all go through it.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "protocol/report.hpp"
#include "server/contest/contest.hpp"
#include "server/game/record.hpp"

namespace parley::contest {

enum class Access : std::uint8_t {
  none,    // not even that it exists
  sealed,  // the compiler's output, and each visible case's verdict, score and query count
  full,
};

// A practice record is open to whoever has its id, which cannot be guessed. A ranked one is for
// organisers and its author alone. `contest` is null for practice.
Access access_to(const Contest* contest, const std::string& author, const Viewer& viewer, Time now);
// The same, by the contest's id, which is empty for practice.
Access access_to(Database& database, const std::string& contest, const std::string& author,
                 const Viewer& viewer, Time now);

// Empty if the viewer may not know of it.
std::optional<nlohmann::json> disclose(const game::SessionRecord& record, Access access);

protocol::CaseResult seal(protocol::CaseResult result);

// The report of the visible cases alone, out of their share of the points. `places` has them all.
protocol::Report seal(const protocol::Report& report, const protocol::Manifest& task,
                      const std::vector<protocol::Place>& places);

}  // namespace parley::contest
