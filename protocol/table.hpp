// Rows of users' text, laid out for a terminal or a spreadsheet. In both it stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parley::protocol {

using Row = std::vector<std::string>;

// Aligned columns. `alignment` has an 'l' or an 'r' for each; those beyond it are left-aligned.
std::string format_table(const std::vector<Row>& rows, std::string_view alignment = "");

// One line of CSV. What a spreadsheet would take for a formula gets a leading apostrophe.
std::string csv_line(const Row& row);

}  // namespace parley::protocol
