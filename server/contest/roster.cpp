#include "server/contest/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "protocol/text.hpp"
#include "server/contest/names.hpp"
#include "server/contest/sheet.hpp"

namespace parley::contest {
namespace {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

constexpr std::size_t max_rows_to_header = 20;
constexpr char no_separator = '\0';
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

enum class Column : std::uint8_t { username, name, first_name, last_name };
using Columns = std::multimap<Column, std::size_t>;

// The text as one separator splits it.
struct Table {
  Sheet sheet;
  Columns columns;         // empty if there is no header
  std::size_t header = 0;  // among the rows
  std::size_t width = 0;   // of the header, or else of the widest row
};

Error at_line(int line, std::string_view problem) {
  return {code::bad_message, fmt::format("line {}: {}", line, problem)};
}

bool is_filled(const std::string& cell) { return !cell.empty(); }

bool is_punctuation(const std::string& text) {
  return std::ranges::all_of(text,
                             [](unsigned char c) { return c == ' ' || std::ispunct(c) != 0; });
}

Columns columns_in(const SheetRow& row) {
  using enum Column;
  static const std::map<std::string, Column> headings = {
      {"username", username},   {"usernames", username},   {"login", username},
      {"name", name},           {"names", name},           {"fullname", name},
      {"studentname", name},    {"firstname", first_name}, {"givenname", first_name},
      {"forename", first_name}, {"lastname", last_name},   {"surname", last_name},
      {"familyname", last_name}};
  Columns columns;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    std::string key = key_of(row.cells[i]);
    std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == ':'; });
    if (const auto found = headings.find(key); found != headings.end())
      columns.emplace(found->second, i);
  }
  return columns;
}

Table read_table(std::string_view text, char separator) {
  Table table{read_sheet(text, separator)};
  std::vector<SheetRow>& rows = table.sheet.rows;
  // Excel's note of the separator, which the header shows as well.
  if (!rows.empty() && rows.front().cells.front().starts_with("sep=")) rows.erase(rows.begin());
  for (std::size_t i = 0; i < std::min(rows.size(), max_rows_to_header); ++i) {
    Columns columns = columns_in(rows[i]);
    if (columns.size() <= table.columns.size()) continue;
    table.columns = std::move(columns);
    table.header = i;
    table.width = rows[i].cells.size();
  }
  if (table.columns.empty()) {
    for (const SheetRow& row : rows) table.width = std::max(table.width, row.cells.size());
  }
  return table;
}

// Under a header of one column nothing separates, so that "Novak, Ana" is one name.
Table best_table(std::string_view text) {
  const auto merit = [](const Table& table) {
    return std::tuple(table.columns.size(), table.width, !table.sheet.unclosed_quote);
  };
  Table best = read_table(text, no_separator);
  for (const char separator : {'\t', ';', ','}) {
    Table table = read_table(text, separator);
    if (merit(table) > merit(best)) best = std::move(table);
  }
  return best;
}

// Too vague for a heading among others, but nobody's name.
bool is_list_title(const std::string& text) {
  static const std::set<std::string> titles = {"student",     "students",    "pupil",
                                               "pupils",      "contestant",  "contestants",
                                               "participant", "participants"};
  return titles.contains(key_of(text));
}

Expected<Roster> people_without_header(std::span<const SheetRow> rows) {
  if (!rows.empty() && rows[0].cells.size() == 1 && is_list_title(rows[0].cells[0]))
    rows = rows.subspan(1);
  Roster people;
  for (const SheetRow& row : rows) {
    if (std::ranges::count_if(row.cells, is_filled) > 1) {
      return at_line(row.line,
                     "there are several columns and no header that says which is which; head them "
                     "\"name\" (or \"first name\" and \"last name\") and, if you like, "
                     "\"username\". If each line is one name, put a line \"name\" above them");
    }
    people.push_back({"", *std::ranges::find_if(row.cells, is_filled), row.line});
  }
  const auto is_set_apart = [&](std::size_t i) { return rows[i + 1].line > rows[i].line + 1; };
  const bool is_comment = !people.empty() && people[0].name.starts_with('#');
  if (is_comment || (rows.size() > 2 && is_set_apart(0) && !is_set_apart(1)))
    return at_line(rows[0].line,
                   "this may be a title or a name; put a line \"name\" above the names");
  return people;
}

Person person_in(const SheetRow& row, const Columns& columns) {
  const auto cell = [&](Column column) {
    const auto found = columns.find(column);
    return found != columns.end() && found->second < row.cells.size() ? row.cells[found->second]
                                                                      : std::string();
  };
  // Beside "surname" alone, "name" is the first name; beside "first name" alone, the last.
  const bool has_first = columns.contains(Column::first_name);
  const bool has_last = columns.contains(Column::last_name);
  std::string name = cell(Column::name);
  if (name.empty() || has_first != has_last) {
    const std::string first = cell(Column::first_name);
    const std::string last = cell(Column::last_name);
    const bool is_whole = has_first ? name.starts_with(first + ' ') : name.ends_with(' ' + last);
    if (!is_whole) name = with_tidy_spaces(fmt::format("{} {} {}", first, name, last));
  }
  return {cell(Column::username), name, row.line};
}

Expected<Roster> people_below_header(const Table& table) {
  const std::span rows(table.sheet.rows);
  for (const auto& [column, index] : table.columns) {
    if (table.columns.count(column) == 1) continue;
    const SheetRow& header = rows[table.header];
    return at_line(header.line,
                   fmt::format("two columns mean \"{}\"; rename one", header.cells[index]));
  }
  Roster people;
  for (const SheetRow& row : rows.subspan(table.header + 1)) {
    const std::span cells(row.cells);
    if (std::ranges::any_of(cells.subspan(std::min(table.width, cells.size())), is_filled)) {
      return at_line(row.line,
                     "there are more cells than in the header; put a name with a comma in quotes");
    }
    // Lists that were pasted together repeat the header.
    if (row.cells != rows[table.header].cells) people.push_back(person_in(row, table.columns));
  }
  return people;
}

Expected<> check_people(const Roster& people) {
  if (people.empty()) return Error{code::bad_message, "the list has nobody in it"};
  if (people.size() > max_roster_people) {
    return Error{code::too_large, fmt::format("a list may have {} people, not {}; split it",
                                              max_roster_people, people.size())};
  }
  std::map<std::string, int> lines;
  for (const Person& person : people) {
    if (const auto good = check_person(person); !good)
      return at_line(person.line, good.error().message);
    if (person.username.empty()) continue;
    const auto [earlier, is_new] = lines.emplace(key_of(person.username), person.line);
    if (is_new) continue;
    return at_line(
        person.line,
        fmt::format("the username \"{}\" is also on line {}; usernames ignore letter case",
                    person.username, earlier->second));
  }
  return {};
}

}  // namespace

Expected<> check_person(const Person& person) {
  if (person.username.empty() && person.name.empty())
    return Error{code::bad_message, "there is neither a username nor a name"};
  if (!person.username.empty()) {
    if (auto good = check_username(person.username); !good) return good;
  }
  if (person.username.empty() && is_punctuation(person.name)) {
    return Error{code::bad_message,
                 fmt::format("the name \"{}\" has no letter or digit to make a username from",
                             protocol::shorten(person.name, 40))};
  }
  return person.name.empty() ? Expected<>() : check_name(person.name);
}

Expected<Roster> read_roster(std::string_view bytes) {
  if (bytes.size() > max_roster_bytes) {
    return Error{code::too_large,
                 fmt::format("a list may have {} MiB; remove other columns, or split it",
                             max_roster_bytes >> 20U)};
  }
  if (!is_utf8(bytes) || bytes.find('\0') != std::string_view::npos) {
    return Error{code::bad_message,
                 "the file is not UTF-8 text; in Excel, save it as \"CSV UTF-8\", and in "
                 "LibreOffice or Notepad choose UTF-8 when you save it"};
  }
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  const Table table = best_table(bytes);
  if (table.sheet.unclosed_quote)
    return at_line(*table.sheet.unclosed_quote,
                   "a cell begins with a quote and does not end with one");
  auto people =
      table.columns.empty() ? people_without_header(table.sheet.rows) : people_below_header(table);
  if (!people) return people;
  if (const auto good = check_people(*people); !good) return good.error();
  return people;
}

}  // namespace parley::contest
