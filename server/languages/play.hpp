// Plays a program against a session, with a fresh state for each role or pass. What it writes
// reaches the referee in order, and a failure of the program only after that, so its first mistake
// always decides the verdict. Playing throws if the program cannot be started.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "protocol/referee.hpp"
#include "protocol/text_referee.hpp"
#include "server/languages/program.hpp"
#include "server/languages/resident.hpp"

namespace parley::languages {

// Of all the processes of one case.
struct RunLog {
  std::string debug_output;
  sandbox::Usage usage;  // the most that any of them used

  // `heading` goes before its debug output, if it has any.
  void add(const sandbox::Ending& ending, const std::string& heading);
};

// Whether a play only waits for its referee. Before an invocation, that says nothing of how the
// program behaves.
enum class Waiting : std::uint8_t { no, for_invocation, after_move };
// Told as often as that may have changed.
using OnWaiting = std::function<void(Waiting)>;

// Runs one role, for one game after another. Nothing of the program outlives this object. Where
// its stub can, one run stays for many games: see resident.hpp.
class RolePlayer {
 public:
  RolePlayer(const Program& program, const protocol::Manifest& task,
             const sandbox::Sandbox& sandbox)
      : program_(program), task_(task), sandbox_(sandbox) {}

  // Adds to `log`. The game's processes are dead before the referee is told that it has returned.
  void play(const protocol::Invocation& invocation, protocol::Referee& referee, RunLog& log);

 private:
  const Program& program_;
  const protocol::Manifest& task_;
  const sandbox::Sandbox& sandbox_;
  std::string role_;  // of the last game
  std::optional<Resident> resident_;
};

// Until the session ends. The two referees are that one session, and the task decides which is
// used.
RunLog play(const Program& program, const protocol::Manifest& task, protocol::Referee& by_calls,
            protocol::TextReferee& by_text, const sandbox::Sandbox& sandbox,
            const OnWaiting& on_waiting);

}  // namespace parley::languages
