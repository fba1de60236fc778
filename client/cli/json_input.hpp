// JSON objects that a user gives in a flag or a file. A bad one throws a sentence that names it.
#pragma once

#include <optional>
#include <string>

#include "protocol/json.hpp"

namespace parley::cli {

// Null if the flag was not given.
protocol::Json object_in_flag(const std::string& flag, const std::optional<std::string>& text);
protocol::Json object_in_file(const std::string& path);

}  // namespace parley::cli
