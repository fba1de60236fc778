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

// The fields of a row of the standings, but for its tasks.
protocol::Row total_keys(const Definition& definition);

// A heading, and a row for each contestant, with each task's result and these further fields of it.
std::vector<protocol::Row> standings_rows(const View& view, const protocol::Row& more_keys = {});

}  // namespace parley::contest
