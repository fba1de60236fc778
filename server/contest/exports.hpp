// What an organiser takes away from a contest. It is all made from the views.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/table.hpp"
#include "server/contest/views.hpp"

namespace parley::contest {

struct Export {
  std::string file_name;  // to save it as
  std::string content_type;
  std::string bytes;
};

// "standings.csv" and so on.
std::vector<std::string> export_names();

// For organisers only. Fails with `not_found` for another name.
Expected<Export> export_contest(const View& view, std::string_view name);

// For a spreadsheet.
std::string csv_of(const std::vector<protocol::Row>& rows);

// These fields of an object from a view, as text. A missing one is empty.
protocol::Row cells_of(const Json& object, const protocol::Row& keys);

// A heading, and a row for each contestant, with these fields of each task.
std::vector<protocol::Row> standings_rows(const View& view, const protocol::Row& task_keys);

}  // namespace parley::contest
