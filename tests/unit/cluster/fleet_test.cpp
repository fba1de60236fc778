#include "server/cluster/fleet.hpp"

#include <gmock/gmock.h>

#include "server/cluster/overview.hpp"

namespace parley::cluster {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Report usual_report(const std::string& name) {
  return {name,
          {.version = parley_version(),
           .sandbox = "landlock",
           .toolchains = {{"cpp", "12.2.0"}},
           .speed = 100},
          {.judges = 2}};
}

class FleetTest : public testing::Test {
 protected:
  FleetTest() { restart(); }

  void restart() {
    fleet_.emplace([this] { return now_; }, nullptr, 0,
                   FleetSettings{folder_.path() / "reference.json", "model"});
  }
  std::string hear(const Report& report) { return fleet_->hear(report.name, to_bytes(report)); }
  std::string hear_with(const std::function<void(Machine&)>& change,
                        const std::string& name = "other") {
    Report report = usual_report(name);
    change(report.machine);
    return hear(report);
  }
  std::string hear_speed(double speed) {
    return hear_with([=](Machine& machine) { machine.speed = speed; });
  }
  std::string hear_toolchain(const char* id, const char* version,
                             const std::string& name = "other") {
    return hear_with([=](Machine& machine) { machine.toolchains[id] = version; }, name);
  }

  base::TemporaryFolder folder_;
  base::Time now_;
  std::optional<Fleet> fleet_;
};

TEST_F(FleetTest, EqualWorkersShareAPoolUntilTheyFallSilent) {
  EXPECT_EQ(hear(usual_report("model")), "");
  now_ += 5s;
  EXPECT_EQ(hear(usual_report("other")), "");
  ASSERT_EQ(fleet_->pools().size(), 1);
  EXPECT_EQ(fleet_->pools().front().judges, 4);
  EXPECT_THAT(fleet_->pools().front().languages, ElementsAre("cpp"));
  now_ += 5s;
  EXPECT_FALSE(fleet_->find("model"));
  EXPECT_EQ(fleet_->pools().front().judges, 2);
  const languages::Language& cpp = **languages::language_named("cpp");
  now_ += 30min;
  EXPECT_TRUE(fleet_->workers_have(cpp));
  now_ += 30min;
  EXPECT_FALSE(fleet_->workers_have(cpp));
}

TEST_F(FleetTest, TheSpeedMarginHoldsBothWays) {
  hear(usual_report("model"));
  for (const double speed : {81, 124}) EXPECT_EQ(hear_speed(speed), "");
  for (const double speed : {0, 79, 126}) {
    EXPECT_THAT(hear_speed(speed), HasSubstr("as fast as the worker model, and the margin is 25%"));
    EXPECT_FALSE(fleet_->find("other").value().pool.takes_ranked);
  }
  EXPECT_EQ(hear_speed(100), "");
}

TEST_F(FleetTest, AnotherSandboxOrReleaseGetsOnlyPracticeAndAnotherParleyNothing) {
  hear(usual_report("model"));
  EXPECT_EQ(hear_toolchain("cpp", "12.2.1"), "");
  EXPECT_EQ(hear_toolchain("cpp", "12.3.0"),
            "gets no ranked jobs: its C++ is 12.3, and that of the worker model is 12.2");
  EXPECT_THAT(hear_with([](Machine& machine) { machine.sandbox = "bubblewrap"; }),
              HasSubstr("no ranked jobs: its sandbox is bubblewrap"));
  EXPECT_THAT(hear_with([](Machine& machine) { machine.version = "0.0.1"; }),
              HasSubstr("no jobs: it is Parley 0.0.1"));
  EXPECT_FALSE(fleet_->find("other"));
}

TEST_F(FleetTest, TheReferenceOutlastsARestartAndItsOwnAbsence) {
  EXPECT_THAT(hear_speed(100), HasSubstr("cannot be compared with the worker model yet"));
  hear(usual_report("model"));
  restart();
  EXPECT_THAT(hear_speed(200), HasSubstr("2.00 times as fast"));
  EXPECT_EQ(hear_speed(100), "");
}

TEST_F(FleetTest, ALanguageThatTheReferenceLacksGoesByMostWorkersWhoeverCameFirst) {
  hear(usual_report("model"));
  EXPECT_NE(hear_toolchain("python", "3.9.2", "first"), "");
  for (const char* name : {"second", "third"}) hear_toolchain("python", "3.11.2", name);
  now_ += Fleet::roll_call;
  EXPECT_THAT(hear_toolchain("python", "3.9.2", "first"), HasSubstr("of most workers is 3.11"));
  EXPECT_EQ(hear_toolchain("python", "3.11.2", "second"), "");
}

TEST_F(FleetTest, AReportMayBeAnyBytes) {
  for (const char* bytes :
       {"", "\xff", "[]", R"({"name":1})", R"({"load":{"judges":"x"}})", "{}"}) {
    EXPECT_THAT(fleet_->hear("id", bytes), HasSubstr("gets no jobs")) << bytes;
    EXPECT_FALSE(fleet_->find("id"));
  }
  for (const std::string& name :
       {std::string("a\n\x1b[2J") + std::string(999, 'x'), std::string("server")}) {
    fleet_->hear("id", to_bytes(usual_report(name)));
    EXPECT_THAT(fleet_->find("id").value().name, testing::MatchesRegex("a[ -~]{60,70}|worker"));
  }
}

TEST_F(FleetTest, TheExpectedWaitGoesByTheJudgesThatTakeRankedJobs) {
  Report model = usual_report("model");
  EXPECT_EQ(expected_wait_seconds(fleet_->views(), 0), std::nullopt);
  hear(model);
  hear_speed(10);
  EXPECT_EQ(expected_wait_seconds(fleet_->views(), 1), 0);
  EXPECT_EQ(expected_wait_seconds(fleet_->views(), 2), std::nullopt);
  model.load = {.judges = 2, .finished = 1, .job_seconds = 3};
  hear(model);
  EXPECT_EQ(expected_wait_seconds(fleet_->views(), 11), 15);
}

}  // namespace
}  // namespace parley::cluster
