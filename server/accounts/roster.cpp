#include "server/accounts/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <utility>

#include "protocol/text.hpp"
#include "server/accounts/groups.hpp"
#include "server/accounts/headings.hpp"
#include "server/accounts/name_lines.hpp"
#include "server/accounts/sheet.hpp"
#include "server/base/text.hpp"

namespace parley::accounts {
namespace {

constexpr std::size_t max_rows_to_header = 20;
constexpr std::size_t max_rows = 5 * max_roster_people;
constexpr char no_separator = '\0';

struct Header {
  std::multimap<Heading, std::size_t> columns;  // of usernames and names; empty if it is no header
  bool is_vague = false;                        // its names are headed "Students", or the like
  bool is_all_known = true;
  std::vector<std::size_t> group_columns;
  std::optional<std::size_t> year_column;

  auto merit() const { return std::pair(columns.size(), !is_vague); }
};

// The text as one separator splits it.
struct Table {
  Sheet sheet;
  Header header;
  std::size_t header_row = 0;
  std::size_t width = 0;  // of the header, or else of the widest row
};

Error at_line(int line, std::string_view problem) {
  return {code::bad_message, fmt::format("line {}: {}", line, problem)};
}

bool is_filled(const std::string& cell) { return !cell.empty(); }

bool is_punctuation(const std::string& text) {
  return std::ranges::all_of(text,
                             [](unsigned char c) { return c == ' ' || std::ispunct(c) != 0; });
}

Header header_in(const SheetRow& row) {
  Header header;
  std::optional<std::size_t> people;
  const bool is_alone = std::ranges::count_if(row.cells, is_filled) == 1;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    const auto heading = heading_in(row.cells[i]);
    if (!heading || (is_also_a_name(row.cells[i]) && is_alone)) {
      header.is_all_known = false;
    } else if (heading == Heading::people) {
      people = i;
    } else if (heading == Heading::group) {
      header.group_columns.push_back(i);
    } else if (heading == Heading::year) {
      header.year_column = i;
    } else if (heading != Heading::other) {
      header.columns.emplace(*heading, i);
    }
  }
  // Among unknown cells, "student" may be somebody's role.
  header.is_vague = people && header.is_all_known &&
                    header.columns.size() == header.columns.count(Heading::username);
  if (header.is_vague) header.columns.emplace(Heading::name, *people);
  return header;
}

Table read_table(std::string_view text, char separator) {
  Table table{read_sheet(text, separator)};
  std::vector<SheetRow>& rows = table.sheet.rows;
  // Excel's note of the separator, which the header shows as well.
  if (!rows.empty() && rows.front().cells.front().starts_with("sep=")) rows.erase(rows.begin());
  for (std::size_t i = 0; i < std::min(rows.size(), max_rows_to_header); ++i) {
    Header header = header_in(rows[i]);
    if (header.merit() <= table.header.merit()) continue;
    table.header = std::move(header);
    table.header_row = i;
    table.width = rows[i].cells.size();
  }
  if (table.header.columns.empty()) {
    for (const SheetRow& row : rows) table.width = std::max(table.width, row.cells.size());
  }
  return table;
}

// Under a header of one column nothing separates, so that "Novak, Ana" is one name.
Table best_table(std::string_view text) {
  const auto merit = [](const Table& table) {
    return std::tuple(table.header.merit(), table.width, !table.sheet.unclosed_quote);
  };
  Table best = read_table(text, no_separator);
  for (const char separator : {'\t', ';', ','}) {
    Table table = read_table(text, separator);
    if (merit(table) > merit(best)) best = std::move(table);
  }
  return best;
}

// The filled cells of a row, without a column of numbers or bullets before them.
std::vector<std::string> contents_of(const SheetRow& row) {
  std::vector<std::string> cells;
  std::ranges::copy_if(row.cells, std::back_inserter(cells), is_filled);
  if (row.cells.size() > 1 && is_list_mark(cells.front())) cells.erase(cells.begin());
  return cells;
}

const std::string& first_cell(const SheetRow& row) {
  return *std::ranges::find_if(row.cells, is_filled);
}

// A bare number is numbering only if most lines begin with one.
class Numbering {
 public:
  explicit Numbering(std::span<const SheetRow> rows) {
    const auto has_one = [](const SheetRow& row) {
      return after_bare_number(first_cell(row)).has_value();
    };
    is_bare_ = 2 * std::ranges::count_if(rows, has_one) > std::ssize(rows);
  }

  std::string dropped_from(const std::string& text) const {
    auto rest = after_numbering(text);
    if (!rest && is_bare_) rest = after_bare_number(text);
    return rest.value_or(text);
  }

  bool begins(const SheetRow& row) const {
    const std::string& cell = first_cell(row);
    return is_list_mark(cell) || dropped_from(cell) != cell;
  }

  // False for a line that has only its number.
  bool is_used(const SheetRow& row) const {
    const std::vector<std::string> cells = contents_of(row);
    return cells.size() > 1 || (cells.size() == 1 && !dropped_from(cells[0]).empty());
  }

 private:
  bool is_bare_ = false;
};

Error doubtful(const SheetRow& row, std::string_view remedy) {
  return at_line(row.line, fmt::format("this may be a title or a name: \"{}\"; {}",
                                       protocol::shorten(contents_of(row).front(), 60), remedy));
}

bool is_first_doubtful(std::span<const SheetRow> rows, const Roster& people,
                       const Numbering& numbering) {
  const auto is_set_apart = [&](std::size_t i) { return rows[i + 1].line > rows[i].line + 1; };
  if (people.empty() || people[0].line != rows[0].line) return false;
  std::vector<std::string> names;
  for (const Person& person : people) names.push_back(person.name);
  return names[0].starts_with('#') || first_stands_out(names) ||
         (rows.size() > 2 && is_set_apart(0) && !is_set_apart(1)) ||
         (rows.size() > 1 && !numbering.begins(rows[0]) && numbering.begins(rows[1]));
}

Expected<Roster> people_without_header(std::span<const SheetRow> rows) {
  const Numbering numbering(rows);
  Roster people;
  for (const SheetRow& row : rows) {
    if (!numbering.is_used(row)) continue;
    const std::vector<std::string> cells = contents_of(row);
    if (cells.size() > 1) {
      return at_line(row.line,
                     "there are several columns and no header that says which is which; head them "
                     "\"name\" (or \"first name\" and \"last name\") and, if you like, "
                     "\"username\". If each line is one name, put a line \"name\" above them");
    }
    people.push_back({"", numbering.dropped_from(cells.front()), row.line});
  }
  if (!is_first_doubtful(rows, people, numbering)) return people;
  return doubtful(rows[0], "put a line \"name\" just above the first name");
}

std::vector<std::string> groups_in(const SheetRow& row, const Header& header) {
  const auto cell = [&](std::size_t i) { return i < row.cells.size() ? row.cells[i] : ""; };
  const auto is_year = [](const std::string& text) {
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string::npos;
  };
  std::vector<std::string> groups;
  const std::string year = header.year_column ? cell(*header.year_column) : "";
  for (const std::size_t column : header.group_columns) {
    std::string text = cell(column);
    if (is_punctuation(text)) continue;
    // "4" and "a" in two columns are the class "4a".
    if (protocol::count_characters(text) == 1 && !is_year(text)) {
      if (groups.size() == 1 && is_year(groups.front())) {
        groups.front() += text;
        continue;
      }
      if (is_year(year)) text.insert(0, year);
    }
    std::ranges::replace(text, ';', ',');
    for (const auto part : std::views::split(text, ',')) {
      const std::string group = with_tidy_spaces({part.begin(), part.end()});
      if (!group.empty()) groups.push_back(group);
    }
  }
  return groups;
}

Person person_in(const SheetRow& row, const Header& header, const Numbering& numbering) {
  // A line that begins with its username is not numbered.
  const auto username = header.columns.find(Heading::username);
  const bool may_be_numbered = username == header.columns.end() || username->second > 0;
  const auto cell = [&](Heading column) {
    const auto found = header.columns.find(column);
    if (found == header.columns.end() || found->second >= row.cells.size()) return std::string();
    const std::string& text = row.cells[found->second];
    return may_be_numbered && column != Heading::username ? numbering.dropped_from(text) : text;
  };
  // Beside "surname" alone, "name" is the first name; beside "first name" alone, the last.
  const bool has_first = header.columns.contains(Heading::first_name);
  const bool has_last = header.columns.contains(Heading::last_name);
  std::string name = cell(Heading::name);
  if (name.empty() || has_first != has_last) {
    const std::string first = cell(Heading::first_name);
    const std::string last =
        with_tidy_spaces(fmt::format("{} {} {}", cell(Heading::before_last_name),
                                     cell(Heading::last_name), cell(Heading::after_last_name)));
    const bool is_whole = has_first ? name.starts_with(first + ' ') : name.ends_with(' ' + last);
    if (!is_whole) name = with_tidy_spaces(fmt::format("{} {} {}", first, name, last));
  }
  return {cell(Heading::username), name, row.line, groups_in(row, header)};
}

Expected<> check_header(const Header& header, const SheetRow& row) {
  for (const auto& [column, index] : header.columns) {
    if (header.columns.count(column) > 1)
      return at_line(row.line,
                     fmt::format("two columns mean \"{}\"; rename one", row.cells[index]));
  }
  return {};
}

// What is above the header is a title, unless it is like a list that lacks a header of its own.
Expected<> check_title(std::span<const SheetRow> rows) {
  const auto is_person = [](const SheetRow& row) {
    const std::vector<std::string> cells = contents_of(row);
    return cells.size() == 1 && looks_like_full_name(after_numbering(cells[0]).value_or(cells[0]));
  };
  if (rows.size() < 2 || !std::ranges::all_of(rows.last(2), is_person)) return {};
  return doubtful(rows.back(), "delete it, or move the header above the first name");
}

Expected<Roster> people_below_header(const Table& table) {
  const std::span rows(table.sheet.rows);
  if (const auto good = check_title(rows.first(table.header_row)); !good) return good.error();
  const Numbering numbering(rows.subspan(table.header_row + 1));
  Header header;
  std::size_t width = table.width;
  Roster people;
  for (const SheetRow& row : rows.subspan(table.header_row)) {
    // Lists that were pasted together each have a header.
    Header own = header_in(row);
    if (row.cells == rows[table.header_row].cells ||
        (own.is_all_known && own.columns.size() >= header.columns.size())) {
      if (const auto good = check_header(own, row); !good) return good.error();
      header = std::move(own);
      width = row.cells.size();
      continue;
    }
    const std::span cells(row.cells);
    if (std::ranges::any_of(cells.subspan(std::min(width, cells.size())), is_filled)) {
      return at_line(row.line,
                     "there are more cells than in the header; put a name with a comma in quotes");
    }
    Person person = person_in(row, header, numbering);
    if (is_filled(person.username + person.name) || numbering.is_used(row))
      people.push_back(std::move(person));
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
  for (const std::string& group : person.groups) {
    if (auto good = check_group(group); !good) return good;
  }
  return person.name.empty() ? Expected<>() : check_name(person.name);
}

Expected<Roster> read_roster(std::string_view bytes) {
  if (bytes.size() > max_roster_bytes) {
    return Error{code::too_large,
                 fmt::format("a list may have {} MiB; remove other columns, or split it",
                             max_roster_bytes >> 20U)};
  }
  if (!base::is_utf8(bytes) || bytes.find('\0') != std::string_view::npos) {
    return Error{code::bad_message,
                 "the file is not UTF-8 text; in Excel, save it as \"CSV UTF-8\", and in "
                 "LibreOffice or Notepad choose UTF-8 when you save it"};
  }
  const Table table = best_table(base::text_of(bytes));
  if (table.sheet.unclosed_quote)
    return at_line(*table.sheet.unclosed_quote,
                   "a cell begins with a quote and does not end with one");
  if (table.sheet.rows.size() > max_rows) {
    return Error{code::too_large,
                 fmt::format("a list may have {} people, and this has {} rows; split it",
                             max_roster_people, table.sheet.rows.size())};
  }
  auto people = table.header.columns.empty() ? people_without_header(table.sheet.rows)
                                             : people_below_header(table);
  if (!people) return people;
  if (const auto good = check_people(*people); !good) return good.error();
  return people;
}

}  // namespace parley::accounts
