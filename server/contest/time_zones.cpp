#include "server/contest/time_zones.hpp"

#include <date/tz.h>
#include <fmt/chrono.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "protocol/text.hpp"

namespace parley::contest {
namespace {

using protocol::Error;
namespace code = protocol::code;

// The system's files list changes of the clocks up to here, and the library reads only that list.
constexpr date::year last_known_year(2037);

std::string folded(std::string_view name) {
  return boost::replace_all_copy(boost::to_lower_copy(std::string(name)), " ", "_");
}

std::tm calendar_of(base::Time time) {
  return fmt::gmtime(std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count());
}

std::string with_offset(base::Time wall, std::chrono::seconds offset) {
  return fmt::format("{:%FT%T}{}{:%H:%M}", calendar_of(wall), offset.count() < 0 ? '-' : '+',
                     std::chrono::abs(offset));
}

}  // namespace

protocol::Expected<std::string> find_time_zone(std::string_view name) {
  const std::string wanted = folded(name);
  std::string example = "Europe/Ljubljana";
  for (const date::time_zone& zone : date::get_tzdb().zones) {
    const std::string known = folded(zone.name());
    if (known == wanted) return zone.name();
    if (known.ends_with('/' + wanted)) example = zone.name();
  }
  return Error{code::bad_message,
               fmt::format(R"("{}" is not a time zone; name a region and a city, as in "{}")",
                           protocol::shorten(name, 64), example)};
}

protocol::Expected<base::Time> time_in_zone(base::Time wall, const std::string& zone) {
  if (date::year_month_day(date::floor<date::days>(wall)).year() > last_known_year) {
    return Error{code::bad_message,
                 fmt::format("the rules of {} are known until {}; add an offset, such as +01:00",
                             zone, static_cast<int>(last_known_year))};
  }
  const date::local_info info =
      date::locate_zone(zone)->get_info(date::local_time<base::Duration>(wall.time_since_epoch()));
  if (info.result == date::local_info::unique) return wall - info.first.offset;
  if (info.result == date::local_info::nonexistent) {
    return Error{
        code::bad_message,
        fmt::format("{:%F %R} does not exist in {}, where the clocks jump from {:%R} to "
                    "{:%R}; choose another time",
                    calendar_of(wall), zone, calendar_of(info.first.end + info.first.offset),
                    calendar_of(info.first.end + info.second.offset))};
  }
  return Error{
      code::bad_message,
      fmt::format("{:%F %R} exists twice in {}, where the clocks go back; write {} for the "
                  "first or {} for the second",
                  calendar_of(wall), zone, with_offset(wall, info.first.offset),
                  with_offset(wall, info.second.offset))};
}

std::string machine_time_zone() try {
  return date::current_zone()->name();
} catch (const std::runtime_error&) {
  return "UTC";
}

base::Time wall_time(base::Time time, const std::string& zone) {
  return time + date::locate_zone(zone)->get_info(time).offset;
}

std::string wall_text(base::Time wall) {
  const std::tm calendar = calendar_of(wall);
  return calendar.tm_sec == 0 ? fmt::format("{:%F %R}", calendar)
                              : fmt::format("{:%F %T}", calendar);
}

std::string start_text(base::Time time, const std::string& zone) {
  const base::Time wall = zone.empty() ? time : wall_time(time, zone);
  if (!zone.empty() && time_in_zone(wall, zone)) return wall_text(wall);
  return with_offset(wall, std::chrono::round<std::chrono::seconds>(wall - time));
}

std::string wall_clock_text(base::Time time, const std::string& zone) {
  const date::sys_info info = date::locate_zone(zone)->get_info(time);
  return fmt::format("{:%a %F %T} {}", calendar_of(time + info.offset), info.abbrev);
}

}  // namespace parley::contest
