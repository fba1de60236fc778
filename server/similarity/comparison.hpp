// Runs the bundle of program/, which finds alike uploads with Dolos. It reads users' text, so
// Node.js runs it in a sandbox and under limits. It takes seconds: hold no transaction meanwhile.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "protocol/expected.hpp"

namespace parley::similarity {

// program/main.mjs says what it takes and gives. Fails with `unavailable` if it cannot run here,
// and with `limit` if it breaks one.
protocol::Expected<nlohmann::json> compare(const nlohmann::json& input);

// Tries it, and says what keeps it from working on this machine, with the remedy.
std::optional<std::string> problem();

}  // namespace parley::similarity
