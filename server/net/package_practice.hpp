// How much of a package's cases practice may meet. Unlike a built-in task's, they are the very ones
// that ranked attempts meet.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "protocol/client_messages.hpp"
#include "server/contest/contest.hpp"
#include "server/game/record.hpp"
#include "server/package/package_task.hpp"

namespace parley::net {

enum class Practice : std::uint8_t {
  samples_only,   // while a contest with it is sealed
  secret_judged,  // an upload meets every case, and is told only the verdicts of the secret ones
  all_open,
};

Practice practice_of(store::Database& database, const package::PackageTask& task, game::Time now);

// Fails while a contest that has yet to start keeps the task from the viewer.
protocol::Expected<> check_open(store::Database& database, const package::PackageTask& task,
                                const contest::Viewer& viewer, game::Time now);

// Fails if a program that the client built could not get the verdict of an upload.
protocol::Expected<> check_remote_play(const package::PackageTask& task);

// The cases of a practice attempt. Playing remotely reveals a case.
game::Suite practice_suite(const package::PackageTask& task, Practice practice,
                           protocol::Trust trust);

// The case that is named, if it may be revealed, or else a sample.
protocol::Expected<const package::Case*> practice_case(const package::PackageTask& task,
                                                       Practice practice,
                                                       const protocol::CaseChoice& choice);

// What the score of a suite of so many cases, played remotely, leaves out. Empty if nothing.
std::string remote_score_note(const package::PackageTask& task, std::size_t case_count);

// Takes out of a practice record all that could tell of a secret case.
void hide_secret_case(const package::PackageTask& task, game::SessionRecord& record);

}  // namespace parley::net
