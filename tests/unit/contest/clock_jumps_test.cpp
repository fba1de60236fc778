#include "server/contest/clock_jumps.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <string>

#include "server/contest/homework.hpp"
#include "server/store/migrations.hpp"

namespace parley::contest {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr Time start(1000h);

// A contest of three hours with a freeze of one, a day before its start.
class ClockJumps : public testing::Test {
 protected:
  ClockJumps() {
    store::migrate(database, store::schema_steps());
    save_definition(database, {.id = "c", .start = start, .duration = 3h, .freeze = 1h});
    check();
  }

  Time now() { return check_clock(database, read).record.time; }
  Contest contest() { return *find_contest(database, "c"); }
  Phase phase() { return contest().phase({}, now()); }
  bool is_sealed() { return contest().is_sealed(now()); }
  std::string jump() { return store::find_clock_record(database)->jump; }

  // As a running server does.
  void check() {
    if (check_clock(database, read).is_news) keep_time(database, read);
  }

  void pass(Duration time) {
    clocks.awake += time;
    sleep(time);
  }

  void sleep(Duration time) {
    clocks.uptime += time;
    set_clock(time);
  }

  void set_clock(Duration step) {
    clocks.system += step;
    check();
  }

  void reboot(Duration step) {
    clocks = {clocks.system, "second"};
    set_clock(step);
  }

  Database database{":memory:"};
  ClockReading clocks{start - 24h, "first", 1h, 1h};
  ReadClocks read = [this] { return clocks; };
};

TEST_F(ClockJumps, AnUndisturbedContestUnsealsByItself) {
  pass(25h);
  set_clock(3s);
  pass(2h);
  EXPECT_FALSE(is_sealed());
  EXPECT_FALSE(confirm_clock(database, false));
}

class HomeworkClockJumps : public ClockJumps {
 protected:
  HomeworkClockJumps() {
    save_definition(database, {.id = "c", .start = start, .duration = 2h, .open_for = 168h});
    store::add_account(database, ana, "ana", "ana", "");
    pass(25h);
    Contest homework = contest();
    EXPECT_TRUE(begin_homework(database, homework, ana, now()));
  }

  accounts::Account ana{"ana", "Ana"};
};

TEST_F(HomeworkClockJumps, ASleepWhileNoClockRunsHoldsNothing) {
  pass(2h);
  sleep(10h);
  reboot(10h);
  pass(145h);
  EXPECT_FALSE(is_sealed());
}

TEST_F(HomeworkClockJumps, ASleepDuringAClockHoldsTheResults) {
  sleep(1h);
  EXPECT_TRUE(contest().is_held);
}

TEST_F(HomeworkClockJumps, ASleepOverTheClosingHoldsTheResults) {
  pass(2h);
  sleep(200h);
  EXPECT_TRUE(is_sealed());
}

TEST_F(HomeworkClockJumps, SettingTheClockMovesNoDeadline) {
  set_clock(200h);
  EXPECT_EQ(contest().phase(ana, now()), Phase::running);
}

TEST_F(ClockJumps, AJumpOrSleepThatTouchesNoContestIsFollowed) {
  set_clock(5h);
  sleep(10h);
  set_clock(-1h);
  EXPECT_EQ(now(), start - 10h);
  pass(13h);
  EXPECT_FALSE(is_sealed());
}

TEST_F(ClockJumps, AJumpStartsNothing) {
  set_clock(25h);
  EXPECT_EQ(phase(), Phase::upcoming);
  EXPECT_EQ(*confirm_clock(database, false), 25h);
  EXPECT_EQ(phase(), Phase::running);
}

TEST_F(ClockJumps, PastTheEndAndBackChangesNoDeadlineAndHoldsTheSeal) {
  pass(25h);
  set_clock(5h);
  EXPECT_EQ(now(), start + 1h);
  EXPECT_THAT(jump(), HasSubstr("jumped forward by 5 h"));
  set_clock(-5h);
  pass(2h);
  EXPECT_EQ(phase(), Phase::over);
  EXPECT_TRUE(is_sealed());
  EXPECT_EQ(*confirm_clock(database, false), 0h);
  EXPECT_FALSE(is_sealed());
}

TEST_F(ClockJumps, SmallStepsAddUpToAJump) {
  pass(25h);
  for (int i = 0; i < 4; ++i) set_clock(3s);
  EXPECT_TRUE(contest().is_held);
}

TEST_F(ClockJumps, AStepBackThawsNothingEvenWhenItIsConfirmed) {
  pass(26h + 1min);
  set_clock(-30min);
  EXPECT_TRUE(confirm_clock(database, false));
  pass(1min);
  EXPECT_EQ(contest().showing_at(now()), Showing::frozen);
  EXPECT_EQ(*confirm_clock(database, true), -30min);
  EXPECT_EQ(contest().showing_at(now()), Showing::live);
}

TEST_F(ClockJumps, AnEndOutlastsARebootWithTheClockBack) {
  pass(27h);
  reboot(-1h);
  EXPECT_EQ(phase(), Phase::over);
  EXPECT_THAT(jump(), HasSubstr("jumped back by 1 h"));
  pass(59min);
  EXPECT_EQ(phase(), Phase::over);
  pass(1min);
  EXPECT_EQ(now(), clocks.system);
  EXPECT_EQ(jump(), "");
}

TEST_F(ClockJumps, ARebootPastTheEndUnsealsNothing) {
  pass(25h);
  reboot(5h);
  EXPECT_EQ(phase(), Phase::over);
  EXPECT_TRUE(is_sealed());
}

TEST_F(ClockJumps, ASleepPastTheEndEndsItAndUnsealsNothing) {
  pass(25h);
  sleep(5h);
  EXPECT_EQ(now(), clocks.system);
  EXPECT_TRUE(is_sealed());
  EXPECT_EQ(jump(), "the computer slept for 5 h");
  EXPECT_TRUE(confirm_clock(database, false));
  EXPECT_FALSE(is_sealed());
}

TEST_F(ClockJumps, ASleepAfterTheEndSealsNothing) {
  pass(28h);
  sleep(5h);
  reboot(24h);
  EXPECT_FALSE(is_sealed());
  EXPECT_EQ(jump(), "");
}

}  // namespace
}  // namespace parley::contest
