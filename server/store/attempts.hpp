// Attempts and their scores. An attempt is stored before any of its cases is revealed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/report.hpp"
#include "server/store/database.hpp"

namespace parley::store {

enum class AttemptState : std::uint8_t {
  playing,
  queued,  // an upload that has no result yet
  done,
  interrupted,  // the server stopped while it was being played
};

std::string_view name_of(AttemptState state);

struct Attempt {
  std::string id;
  std::string user;
  std::string task;
  protocol::Trust trust = protocol::Trust::remote;
  std::string seed;
  std::string options;  // JSON
  AttemptState state = AttemptState::playing;
  game::Time created_at;
};

nlohmann::json attempt_json(const Attempt& attempt);

void add_attempt(Database& database, const Attempt& attempt);

// `report.id` names the attempt.
void finish_attempt(Database& database, const protocol::Report& report, game::Time now);

// For a server that starts: whatever is still being played was cut off.
void interrupt_attempts(Database& database);

std::optional<Attempt> find_attempt(Database& database, std::string_view id);
std::optional<protocol::Report> find_report(Database& database, std::string_view attempt_id);

}  // namespace parley::store
