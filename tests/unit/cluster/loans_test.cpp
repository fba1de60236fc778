#include "server/cluster/loans.hpp"

#include <gmock/gmock.h>

namespace parley::cluster {
namespace {

using submissions::Outcome;
using testing::ElementsAre;
using testing::IsEmpty;

class LoansTest : public testing::Test {
 protected:
  // Its job is its id.
  void add(const std::string& id, const submissions::Needs& needs = {}) {
    queue.add({.id = id, .user = id, .needs = needs}, [this, id] {
      return submissions::Try{{{id, "try"}, id}, [this, id](const Outcome& outcome) {
                                const bool is_fatal = outcome.status == Outcome::Status::fatal;
                                ended.push_back(id + ' ' + (is_fatal ? "fatal" : outcome.body));
                              }};
    });
  }

  std::string claim(const std::string& worker, const std::string& offer, const Pool& pool = {}) {
    const auto job = loans.claim({.name = offer, .worker = worker}, {worker, pool}, queue).job;
    return job ? *job : "nothing";
  }

  bool send(const std::string& worker, const std::string& offer, const std::string& bytes,
            std::size_t offset = 0,
            std::optional<Outcome::Status> status = Outcome::Status::judged) {
    return loans.take_result(
        {.name = offer, .offset = offset, .bytes = bytes, .status = status, .worker = worker});
  }

  void pass(int ticks) {
    for (int i = 0; i < ticks; ++i) loans.tick();
  }

  std::vector<std::string> ended;
  submissions::LocalQueue queue{0, base::steady_time};
  Loans loans;
};

TEST_F(LoansTest, AClaimOrAPieceThatComesTwiceCountsOnce) {
  add("a");
  add("b");
  EXPECT_EQ(claim("w", "1"), "a");
  EXPECT_EQ(claim("w", "1"), "a");
  EXPECT_TRUE(send("w", "1", "re", 0, std::nullopt));
  EXPECT_TRUE(send("w", "1", "su", 2, std::nullopt));
  EXPECT_TRUE(send("w", "1", "re", 0, std::nullopt));
  EXPECT_FALSE(send("w", "1", "gap", 9));
  EXPECT_TRUE(send("w", "1", "lt", 4));
  EXPECT_FALSE(send("w", "1", "lt", 4));
  EXPECT_THAT(ended, ElementsAre("a result"));
}

TEST_F(LoansTest, OnlyTheWorkerThatHasAJobCanEndIt) {
  add("a");
  claim("frozen", "1");
  EXPECT_FALSE(send("other", "1", "forged"));
  EXPECT_EQ(claim("other", "1"), "nothing");
  pass(Loans::doubtful_silence);
  EXPECT_EQ(claim("other", "1"), "a");
  EXPECT_THAT(loans.hear("frozen", {{"1", 0.5}}), ElementsAre("1"));
  EXPECT_FALSE(send("frozen", "1", "late"));
  EXPECT_TRUE(send("other", "1", "result"));
  EXPECT_THAT(ended, ElementsAre("a result"));
}

TEST_F(LoansTest, AWorkerThatLeavesDuringItsClaimHoldsNoJob) {
  queue.add({.id = "a", .user = "a"}, [this] {
    loans.take_all_from("leaver");
    return submissions::Try{{{"a", "try"}, "a"}, [](const Outcome&) {}};
  });
  EXPECT_EQ(claim("leaver", "1"), "nothing");
  EXPECT_EQ(claim("other", "2"), "a");
}

TEST_F(LoansTest, AJobThatStallsEveryWorkerEnds) {
  add("a");
  for (int i = 0; i < Loans::max_stalls; ++i) {
    EXPECT_THAT(ended, IsEmpty());
    EXPECT_EQ(claim("w", "1"), "a");
    EXPECT_TRUE(send("w", "1", "it stood still", 0, Outcome::Status::stopped));
  }
  EXPECT_THAT(ended, ElementsAre("a fatal"));
}

TEST_F(LoansTest, AWorkerThatReportsKeepsItsJobUntilItIsCancelled) {
  add("a");
  claim("w", "1");
  for (int i = 0; i < 3; ++i) {
    pass(Loans::max_silence - 1);
    EXPECT_THAT(loans.hear("w", {{"1", 0.5}}), IsEmpty());
  }
  EXPECT_EQ(queue.progress_of({"a"})->share_done, 0.5);
  queue.cancel({"a"});
  EXPECT_THAT(loans.hear("w", {{"1", 0.5}}), ElementsAre("1"));
  send("w", "1", "", 0, Outcome::Status::stopped);
  EXPECT_EQ(queue.size(), 0U);
}

TEST_F(LoansTest, AJobThatIsHandedBackKeepsItsPlaceAndGetsNoBlame) {
  add("a");
  add("b");
  for (int i = 0; i < Loans::max_lost_workers; ++i) {
    EXPECT_EQ(claim("w", "1"), "a");
    loans.take_all_from("w");
    EXPECT_EQ(claim("w", "2"), "a");
    send("w", "2", "", 0, Outcome::Status::not_ready);
    EXPECT_EQ(claim("w", "3"), "a");
    pass(Loans::doubtful_silence);
    loans.hear("w", {});
  }
  EXPECT_EQ(queue.find("a")->lost_workers, 0);
}

TEST_F(LoansTest, AJobThatKillsItsWorkersTakesNoOtherJobWithIt) {
  add("killer");
  add("innocent");
  for (int i = 0; i < Loans::max_lost_workers; ++i) {
    ASSERT_EQ(claim("w", "1"), "killer");
    EXPECT_EQ(claim("w", "2"), i == 0 ? "innocent" : "nothing");
    pass(Loans::max_silence);
  }
  EXPECT_THAT(ended, ElementsAre("killer fatal"));
  EXPECT_EQ(claim("w", "1"), "innocent");
}

TEST_F(LoansTest, AWorkerGetsTheFirstJobThatItsPoolCanTake) {
  add("ranked", {{"c"}, true});
  add("checked in python", {{"c", "python"}});
  add("plain", {{"c"}});
  EXPECT_EQ(claim("w", "1", {.languages = {"c"}}), "plain");
  EXPECT_EQ(claim("w", "2", {.languages = {"c"}}), "nothing");
  EXPECT_EQ(claim("v", "3", {.languages = {"c", "python"}, .takes_ranked = true}), "ranked");
}

}  // namespace
}  // namespace parley::cluster
