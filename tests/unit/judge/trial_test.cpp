#include "server/judge/trial.hpp"

#include <gtest/gtest.h>

#include <future>

namespace parley::judge {
namespace {

using namespace std::chrono_literals;

class TrialTest : public testing::Test {
 protected:
  int tries_after(base::Duration pause) {
    now += pause;
    trial.repeat_if_due();
    return tries;
  }

  base::Time now;
  base::Duration cost{};
  Problem finding = "broken";
  int tries = 0;
  Trial trial{[this] {
                ++tries;
                now += cost;
                return finding;
              },
              [this] { return now; }};
};

TEST_F(TrialTest, ASuccessIsFinal) {
  finding.reset();
  EXPECT_EQ(trial.problem(), std::nullopt);
  finding = "broken";
  EXPECT_EQ(trial.fresh_problem(1h), std::nullopt);
  EXPECT_EQ(tries_after(24h), 1);
}

TEST_F(TrialTest, AFailureIsRememberedAndTriedAgainAfterTwoSeconds) {
  EXPECT_EQ(trial.problem(), "broken");
  finding.reset();
  EXPECT_EQ(tries_after(1999ms), 1);
  EXPECT_EQ(trial.problem(), "broken");
  EXPECT_EQ(tries_after(1ms), 2);
  EXPECT_EQ(trial.problem(), std::nullopt);
}

TEST_F(TrialTest, ThePauseIsAHundredTimesTheCostOfATryButAtMostAMinute) {
  cost = 100ms;
  trial.problem();
  cost = 5s;
  EXPECT_EQ(tries_after(9999ms), 1);
  EXPECT_EQ(tries_after(1ms), 2);
  EXPECT_EQ(tries_after(59s), 2);
  EXPECT_EQ(tries_after(1s), 3);
}

TEST_F(TrialTest, WhoeverNeedsAFreshAnswerDoesNotWaitForThePause) {
  trial.problem();
  finding = "still broken";
  EXPECT_EQ(trial.fresh_problem(1h), "still broken");
}

TEST_F(TrialTest, AskingWhatIsKnownTriesNothing) {
  EXPECT_EQ(trial.known_problem(), std::nullopt);
  EXPECT_EQ(tries_after(1h), 0);
  trial.problem();
  EXPECT_EQ(trial.known_problem(), "broken");
}

TEST(Trial, ATryThatOutlastsThePatienceIsNoProblemYet) {
  std::promise<void> may_end;
  Trial trial([&]() -> Problem {
    may_end.get_future().wait();
    return "broken";
  });
  EXPECT_EQ(trial.fresh_problem(0s), std::nullopt);
  may_end.set_value();
  EXPECT_EQ(trial.problem(), "broken");
}

}  // namespace
}  // namespace parley::judge
