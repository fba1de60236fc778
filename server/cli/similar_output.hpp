// What `parley-server contest similar` prints.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace parley::cli {

// `found` is the schema's `similar_uploads`.
void print_similar(const nlohmann::json& found, const std::string& contest_id, bool as_json);

}  // namespace parley::cli
