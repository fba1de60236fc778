// A Resident is a run whose stub plays one game after another, which spares each game a start.
// Every game has the limits, the account and the debug output of a run of its own.
//
// The stub gets the argument --stay, and frames each game's lines with a mark:
//
//     judge: !                    one byte; at any other, the stub ends
//     stub:  MARK                 which the solution cannot write; blank if it plays only once
//     judge: the invocation, and so on; `end` in place of a reply, if that call ended the game
//     stub:  MARK [CPU PEAK]      the game ended well, and nothing of it is left
//
// A stub that forks adds the microseconds of its whole run, and the KiB of that game. After any
// other game it ends as that game's process did, so that a failure is judged like that of any run.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "server/languages/language.hpp"
#include "server/sandbox/run.hpp"

namespace parley::languages {

class Resident {
 public:
  Resident(const sandbox::Sandbox& sandbox, const sandbox::RunSpec& spec, const Language& language);

  // False if the run is over, and then end_game() says why.
  bool start_game();
  sandbox::Run& run() { return run_; }
  // As Run::take, for the output of this game.
  std::optional<std::string> take();
  // The game is over, and the stub must now end it by itself. One that `awaits_reply` is told so.
  void await_end(bool awaits_reply);
  // Its processes are dead afterwards.
  sandbox::Ending end_game();

  // Else it has been finished.
  bool can_play_again() const { return can_play_again_; }

 private:
  sandbox::RunLimits limits_;
  const Language& language_;
  sandbox::Run run_;
  bool can_play_again_ = true;
  std::optional<std::int64_t> bare_memory_kib_;  // before the first game
  std::chrono::steady_clock::time_point game_started_at_;
  std::string mark_;
  std::string held_;                    // output that may be the start of the mark's line
  std::optional<std::string> figures_;  // what follows the mark, once that has come
};

}  // namespace parley::languages
