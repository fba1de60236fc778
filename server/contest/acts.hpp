// What an organiser can do to a contest. The HTTP API and the command line both come here, in a
// transaction, and each act is logged in that same transaction.
#pragma once

#include <string>
#include <vector>

#include "protocol/fields.hpp"
#include "server/contest/contest.hpp"

namespace parley::contest {

// What each of an organiser's actions is given. Its changes to `contest` are stored unless it is
// refused. It writes nothing else before it has checked all of its fields.
struct Act {
  Database& database;
  Contest& contest;
  const std::string& id;
  protocol::Fields& fields;
  Time now;
  std::string& remarks;  // follow the sentence in the receipt, but not in the log
};

// The one in the field "user".
Expected<accounts::Account> named_contestant(const Act& act);

// The refusal for one who cannot ask to replace it.
std::string taken_id(const std::string& id);

// Sentences on the attempts that a new definition would take out of the contest's standings.
std::vector<std::string> losses_by(Database& database, const Contest& before,
                                   const Definition& definition);
// Fails with `conflict` if the id is taken and may not be replaced.
Sentence create_contest(Database& database, Definition definition, bool may_replace,
                        const std::string& actor, Time now);

// For `serve --contest`. It replaces a contest only if the file says something else than when it
// was last loaded, and brings a deleted one back only then. Gives sentences for the server's log.
std::vector<std::string> load_contest(Database& database, Definition definition, Time now);

// `act` is {"action": NAME, ...}; docs/protocol.md lists them. What is refused changes nothing.
Sentence perform(Database& database, const std::string& contest_id, const std::string& actor,
                 const Json& act, Time now);

// Those on this contest and on accounts, oldest first.
Json acts_json(Database& database, const std::string& contest_id);

// The acts on a contest's clocks, in clock_acts.cpp. Each does what it says or is refused.
Sentence start_now(const Act& act);
Sentence end_now(const Act& act);
Sentence extend(const Act& act);
Sentence open_window(const Act& act);
Sentence confirm_jump(const Act& act);

// For whatever moves the shared end. A freeze that has begun keeps its time. One that has not
// follows the end, but does not reach back over attempts that were shown.
void settle_freeze(Contest& contest, Time now);
// For a contest that was over. If it is open again, its standings follow its definition again.
void undo_reveal(Contest& contest, Time now);

// Such as "the contest now ends at ...". With an owner, it is of that contestant's clock.
std::string describe_end(const Contest& contest, const accounts::Viewer& owner, Time now);

}  // namespace parley::contest
