#include "server/contest/copies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/fields.hpp"
#include "server/contest/acts.hpp"
#include "server/contest/contest_file.hpp"
#include "server/contest/contest_keys.hpp"
#include "server/contest/time_zones.hpp"

namespace parley::contest {

Json keys_of_copy(const View& view, bool is_for_other_groups, const std::string& zone) {
  Definition copy = view.contest.definition;
  if (is_for_other_groups) {
    copy.groups.clear();
    copy.contestants.clear();
  }
  if (!copy.start) return keys_of(copy, view.catalog);
  if (copy.time_zone.empty()) copy.time_zone = zone;
  Json keys = keys_of(copy, view.catalog);
  const Time wall = wall_time(*copy.start, copy.time_zone);
  const Duration since = wall_time(view.now, copy.time_zone) - wall;
  const std::chrono::weeks later =
      std::max(std::chrono::weeks(is_for_other_groups ? 0 : 1),
               std::chrono::floor<std::chrono::weeks>(since) + std::chrono::weeks(1));
  if (later.count() > 0) keys["start"] = wall_text(wall + later);
  return keys;
}

Sentence copy_contest(const View& view, const Json& request) {
  protocol::Fields fields(request, code::bad_message);
  const auto given_zone = fields.optional_text("time_zone");
  const auto zone = given_zone ? find_time_zone(*given_zone) : machine_time_zone();
  if (!zone) return zone.error();
  Json keys = keys_of_copy(view, fields.has("groups"), *zone);
  keys["id"] = fields.text("id");
  protocol::put_if(keys, "title", fields.optional_text("title"));
  protocol::put_if(keys, "start", fields.optional_text("start"));
  if (fields.has("start") && (given_zone || !keys.contains("time_zone"))) keys["time_zone"] = *zone;
  if (fields.has("groups")) keys["groups"] = fields.array("groups");
  if (fields.problem()) return *fields.problem();

  const auto copy = read_form(file_text(keys), view.catalog);
  if (!copy) {
    const KeyProblem& problem = copy.error();
    return Error{code::bad_message, fmt::format("{}: {}", problem.key, problem.message)};
  }
  if (find_contest(view.database, copy->id)) return Error{code::conflict, taken_id(copy->id)};
  const std::string when = copy->start
                               ? "starts on " + wall_clock_text(*copy->start, copy->time_zone)
                               : std::string("waits for you to start it");
  return create_contest(view.database, *copy, false, view.viewer->username, view.now)
      .map([&](const std::string& created) {
        return fmt::format("{}; it {}{}, and has the tasks of {}", created, when,
                           copy->start && *copy->start < view.now ? ", which is past" : "",
                           view.contest.definition.id);
      });
}

}  // namespace parley::contest
