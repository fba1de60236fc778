// A Season is the contests that name it, each with the standings that one audience may see now.
// Nothing else of a contest's results goes into it, so no sum or rank can tell more than they do.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/contest/upsolving.hpp"

namespace parley::season {

using contest::Audience;
using protocol::Error;
using protocol::Expected;
using protocol::Json;
namespace code = protocol::code;

// One contest that has begun.
struct Round {
  contest::Contest contest;
  base::Time start;
  std::string week;  // the date of its Monday
  contest::ContestPermission permission;
  std::vector<contest::StandingsRow> rows;  // none unless the permission lists them
  contest::UpsolvedCells upsolved;

  // What she has since gained over her score at the task with this index.
  double gain(const contest::StandingsRow& row, std::size_t task) const;
};

struct Season {
  std::string id;             // "2026-27", which also stands for "2026/27" and "2026 27"
  std::string name;           // as its first contest spells it
  std::vector<Round> rounds;  // by their start
  // Who has a row in any round, with the groups of her latest one. By username.
  std::vector<accounts::Account> students;
  std::vector<std::string> groups;   // of all of them
  std::optional<std::string> group;  // the one that was asked for
};

struct Choice {
  // Only its students, with all their contests.
  std::optional<std::string> group;
  std::optional<std::string> contest;
};

// Fills its rows and its upsolved points, of everyone or of one user.
void read_results(Round& round, const Audience& audience, const contest::StandingsFilter& filter,
                  const std::optional<std::string>& user = {});

// Her `username`, `name` and, if she has a namesake, `label`.
Json person_json(const accounts::Account& account);

// The schema's `seasons`.
Json seasons_json(store::Database& database);

// Fails with `not_found`, and a message that lists the seasons, groups or contests.
Expected<Season> find_season(const Audience& audience, std::string_view name,
                             const Choice& choice = {});

// The fields that all views of it begin with.
Json season_json(const Season& season);
// The schema's `season_contest`.
Json round_json(const Round& round, base::Time now);

}  // namespace parley::season
