// Many games of one role, in the sandbox. Each solution does what its argument picks.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>

#include "server/languages/play.hpp"
#include "server/sandbox/isolation.hpp"

namespace parley::languages {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::StartsWith;

// `ask(x)` gives x + 1, and `ask(-1)` wins at once.
struct OneGame final : protocol::Referee {
  std::optional<protocol::Invocation> next_invocation() override { return std::nullopt; }

  std::optional<int> call(const std::string& function,
                          std::vector<protocol::Argument> args) override {
    if (function != "ask") outcome = "no such function";
    if (outcome.empty() && std::get<std::int64_t>(args.at(0)) == -1) outcome = "won";
    if (has_ended()) return std::nullopt;
    return static_cast<int>(std::get<std::int64_t>(args[0]) + 1);
  }

  void give_return(std::optional<protocol::Argument> value) override {
    outcome = std::to_string(std::get<std::int64_t>(value.value()));
  }

  void resign(protocol::Verdict reason, const std::string& message) override {
    outcome = fmt::format("{}: {}", name_of(reason), message);
  }

  bool has_ended() override { return !outcome.empty(); }

  std::string outcome;
  RunLog log;
};

class RolePlayerTest : public testing::Test, private sandbox::Sandbox {
 protected:
  RolePlayerTest() {
    task_.limits.memory_mib = 64;
    task_.roles = {{"solver", {"solve", {{"n"}}, true}, {{"ask", {{"x"}}, true}}}};
  }

  void use(const std::vector<base::SourceFile>& files) {
    player_.reset();
    const Built built =
        build(spec_for(task_), files, *choice_.sandbox, build_folder_.emplace().path()).value();
    if (const auto* error = std::get_if<CompileError>(&built)) FAIL() << error->compiler_output;
    program_ = std::get<Program>(built);
    player_.emplace(program_, task_, static_cast<const Sandbox&>(*this));
    starts = 0;
  }

  OneGame play(int n) { return play(n, player_.value()); }

  std::vector<std::string> outcomes(const std::vector<int>& games) {
    std::vector<std::string> all;
    all.reserve(games.size());
    for (const int n : games) all.push_back(play(n).outcome);
    return all;
  }

  // Game 0 must return 0, and game n fail with `beginnings[n - 1]`.
  void expect_failures_as_in_a_new_run(const std::vector<std::string>& beginnings) {
    Program once = program_;
    once.staying_roles.clear();
    RolePlayer alone(once, task_, *choice_.sandbox);
    for (int n = 1; n <= std::ssize(beginnings); ++n) {
      EXPECT_EQ(play(0).outcome, "0") << n;
      const std::string later = play(n).outcome;
      EXPECT_THAT(later, StartsWith(beginnings[n - 1])) << n;
      EXPECT_EQ(later, play(n, alone).outcome) << n;
    }
  }

  // Game n prints n, and works for n ms. Game 1 fills 48 MiB.
  void expect_own_accounts() {
    limit_time(1s);
    const auto bare_kib = play(0).log.usage.peak_memory_kib;
    EXPECT_GT(play(1).log.usage.peak_memory_kib, bare_kib + (40 << 10));
    for (const int n : {600, 2, 601, 602, 3}) {
      const OneGame game = play(n);
      EXPECT_EQ(game.outcome, "0") << n;
      EXPECT_EQ(game.log.debug_output, fmt::format("{}\n", n));
      EXPECT_GT(game.log.usage.cpu_time, 0ms);
      EXPECT_LT(game.log.usage.cpu_time, std::chrono::milliseconds(n + 400));
      EXPECT_LT(game.log.usage.peak_memory_kib, bare_kib + (24 << 10));
    }
  }

  void limit_time(std::chrono::milliseconds time) {
    program_.runs.at("solver").limits.cpu_time = time;
  }

  bool stays() const { return !program_.staying_roles.empty(); }

  mutable int starts = 0;

 private:
  sandbox::Process start(const sandbox::RunSpec& spec) const override {
    ++starts;
    return choice_.sandbox->start(spec);
  }

  static OneGame play(int n, RolePlayer& player) {
    OneGame game;
    player.play({"solver", "solve", {n}}, game, game.log);
    return game;
  }

  base::TemporaryFolder folder_;
  sandbox::Choice choice_ = sandbox::choose_isolation(folder_.path(), {}, toolchains());
  std::optional<base::TemporaryFolder> build_folder_;
  protocol::Manifest task_{.id = "games"};
  Program program_;
  std::optional<RolePlayer> player_;
};

class InEachLanguage : public RolePlayerTest, public testing::WithParamInterface<const char*> {
 protected:
  bool is_python() const { return GetParam() == std::string("python"); }

  void use_either(const char* python, const std::string& java) {
    use({is_python() ? base::SourceFile{"a.py", python}
                     : base::SourceFile{"A.java", "import java.util.*; class A {" + java + "}"}});
    ASSERT_TRUE(stays());
  }
};

INSTANTIATE_TEST_SUITE_P(RolePlayer, InEachLanguage, testing::Values("python", "java"));

TEST_P(InEachLanguage, GamesShareARunButNoStateOrRandomness) {
  use_either(R"(
import math, random
def solve(n):
    math.games = getattr(math, "games", 0) + 1
    print(random.getrandbits(64))
    return ask(n) * math.games
)",
             R"(
static class Inner { static int games; }
static int solve(int n) {
  Runnable count = () -> Inner.games++;
  count.run();
  System.out.println(new Random().nextLong() + " " + Math.random());
  System.out.close();
  return ask(n) * Inner.games;
})");
  limit_time(1h);  // or a busy machine might make a game long enough for a new run
  std::set<std::string> draws;
  for (int n = 0; n < 30; ++n) {
    const bool wins = n % 3 == 0;
    const OneGame game = play(wins ? -1 : n);
    EXPECT_EQ(game.outcome, wins ? "won" : std::to_string(n + 1));
    draws.insert(game.log.debug_output);
  }
  EXPECT_EQ(draws.size(), 30);
  EXPECT_LT(starts, 10);
}

TEST_P(InEachLanguage, ASolutionCannotCatchTheEndOfItsGame) {
  use_either(R"(
def solve(n):
    while n < 0:
        try: ask(n)
        except BaseException: print("caught")
    return ask(n)
)",
             R"(
static int solve(int n) {
  while (n < 0) try { ask(-1); } catch (Throwable end) { end.printStackTrace(); while (n == -2); }
  return ask(n);
})");
  EXPECT_EQ(play(-1).log.debug_output, "");
  EXPECT_THAT(outcomes({4, -1, 5, is_python() ? -1 : -2, 6}),
              ElementsAre("5", "won", "6", "won", "7"));
}

TEST_P(InEachLanguage, EachGameHasItsOwnTimeMemoryAndDebugOutput) {
  use_either(R"(
import time
def solve(n):
    print(n)
    filled = b"x" * (48 << 20 if n == 1 else 0)
    until = time.process_time() + n / 1000
    while time.process_time() < until: pass
    return 0
)",
             R"(
static int solve(int n) {
  System.out.println(n);
  Arrays.fill(new byte[n == 1 ? 48 << 20 : 0], (byte) 1);
  for (long until = System.nanoTime() + n * 1000000L; System.nanoTime() < until;);
  return 0;
})");
  expect_own_accounts();
}

TEST_F(RolePlayerTest, PythonFailsInALaterGameAsInANewRun) {
  use({{"a.py", R"(
import ctypes, os, signal, sys, time
def solve(n):
    if n == 1: return [][n]
    if n == 2: sys.exit(3)
    if n == 3: sys.exit(0)
    if n == 4: ctypes.string_at(0)
    if n == 5: os.kill(os.getpid(), signal.SIGKILL)
    if n == 6: return len(bytes(1 << 50))
    if n == 7: return len(b"x" * (100 << 20)) * 0
    while n == 8: pass
    if n == 9: os.read(3, 1)
    if n == 10: time.sleep(60)
    if n == 11: os.write(4, b"x" * 100000)
    if n == 12: os.write(4, b"return 5"), os._exit(0)
    return 0
)"}});
  limit_time(500ms);
  expect_failures_as_in_a_new_run(
      {"runtime_error: the program failed with exit status 1: IndexError",
       "runtime_error: the program failed with exit status 3",
       "wrong_answer: the program ended without an answer",
       "runtime_error: the program crashed with a segmentation fault",
       "runtime_error: the program crashed with signal 9", "memory_limit: the program asked",
       "memory_limit: the program used", "time_limit: the program used more than its 0.5 s", "idle",
       "time_limit: the program slept or was stuck for more than 4 s", "output_limit", "5"});
}

TEST_F(RolePlayerTest, JavaFailsInALaterGameAsInANewRun) {
  use({{"A.java", R"(class A {
static int solve(int n) {
  if (n == 1) return 1 / (n - 1);
  if (n == 2) System.exit(3);
  if (n == 3) System.exit(0);
  if (n == 4) return new long[1 << 30].length;
  while (n == 5);
  if (n == 6) try { return new long[1 << 30].length; } catch (Error refused) { return 6; }
  return 0;
}})"}});
  ASSERT_TRUE(stays());
  limit_time(1s);
  expect_failures_as_in_a_new_run(
      {"runtime_error: the program failed with exit status 1: Exception in thread \"main\"",
       "runtime_error: the program failed with exit status 3",
       "wrong_answer: the program ended without an answer", "memory_limit: the program asked",
       "time_limit: the program used more than its 1 s"});
  EXPECT_THAT(outcomes({6, 4}), ElementsAre("6", StartsWith("memory_limit")));
}

TEST_F(RolePlayerTest, WhatAPythonGameLeavesDoesNotReachTheNext) {
  use({{"a.py", R"(
import os, signal, time
def solve(n):
    if n == 0:
        return ask(len(os.listdir("/tmp")) + (not os.get_blocking(3)))
    if n == 1: open("/tmp/note", "w").close()
    if n == 2: os.set_blocking(3, False)
    if n == 3: os.write(4, b"ask 7\nask 8\n"), time.sleep(0.01)
    if n == 4 and os.fork() == 0:
        if os.fork() != 0: os._exit(0)
        while True: time.sleep(0.005), os.write(2, b"left"), os.write(4, b"\n")
    if n == 4: os.wait()
    if n == 5: os.write(4, b"return 9\n" + b"0" * 32 + b" 1 1\nreturn 8\n"), time.sleep(60)
    try:
        if n == 6: os.write(os.open("/dev/fd/3", os.O_WRONLY), b"!solve 1\n")
        if n in (7, 8): os.kill(os.getppid(), signal.SIGSTOP if n == 7 else signal.SIGKILL)
    except OSError: pass
    return 9
)"}});
  limit_time(1h);
  for (int n = 1; n <= 8; ++n) {
    const std::string outcome = play(n).outcome;
    EXPECT_TRUE(outcome == "9" || (n == 8 && outcome.starts_with("runtime_error"))) << outcome;
    const OneGame next = play(0);
    EXPECT_EQ(next.outcome, "1") << n;
    EXPECT_EQ(next.log.debug_output, "") << n;
  }
}

TEST_F(RolePlayerTest, PythonPaysForProcessesThatNobodyWaitsFor) {
  use({{"a.py", R"(
import os, signal, time
def solve(n):
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in range(n):
        if os.fork() == 0:
            while time.process_time() < 0.004: pass
            os._exit(0)
        try: os.wait()
        except ChildProcessError: pass
    return 0
)"}});
  limit_time(500ms);
  EXPECT_THAT(outcomes({0, 140, 0}), ElementsAre("0", StartsWith("time_limit"), "0"));
}

TEST_F(RolePlayerTest, APythonFileMayHaveTheNameOfACommonModule) {
  const std::string own = "import os\nos.loads = getattr(os, 'loads', 0) + 1\n";
  use({{"a.py", "import os, random, struct\ndef solve(n): return os.loads"},
       {"random.py", own},
       {"struct.py", own}});
  EXPECT_THAT(outcomes({0, 0}), ElementsAre("2", "2"));
}

TEST_F(RolePlayerTest, JavaThatCouldLeaveSomethingHasANewMachineForEachGame) {
  use({{"A.java", R"(class A { static int solve(int n) {
    return System.setProperty("note", "") == null ? 0 : 1; } })"}});
  EXPECT_THAT(outcomes({0, 0}), ElementsAre("0", "0"));
  EXPECT_EQ(starts, 2);
}

}  // namespace
}  // namespace parley::languages
