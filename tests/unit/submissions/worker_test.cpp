#include "server/submissions/worker.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <latch>
#include <map>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <string>

#include "server/judge/work_ahead.hpp"
#include "server/submissions/local_queue.hpp"

namespace parley::submissions {
namespace {

// One judge, on a clock that only the cases move. A job's id is its user and its task's version.
class OneJudge : public testing::Test {
 protected:
  void add(const std::string& id) {
    const auto finish = [this, id](const Outcome& outcome) {
      const std::scoped_lock lock(mutex);
      outcomes[id] = outcome;
      two_ended.count_down();
    };
    const Lease lease{{id, "try"}, to_bytes(judge::Job{.task_version = id})};
    queue.add({id, id}, [=] { return Try{lease, finish}; });
  }

  std::atomic<int> seconds = 0;
  LocalQueue queue{1, [this] { return base::Time(std::chrono::seconds(seconds)); }};
  std::latch two_ended{2};
  std::mutex mutex;
  std::map<std::string, Outcome> outcomes;
  std::string cases_run;
};

TEST_F(OneJudge, AQuickJobWaitsForOneCaseOfASlowOne) {
  add("s");
  add("q");
  const Worker worker(queue, 1, [&](const judge::Job& job, const auto& on_progress, auto*) {
    for (int i = 0; i < 3; ++i) {
      on_progress(i / 3.0);
      cases_run += job.task_version;
      seconds += job.task_version == "s" ? 5 : 1;
    }
    return judge::JobResult();
  });
  two_ended.wait();
  EXPECT_EQ(cases_run, "sqqqss");
  EXPECT_EQ(outcomes["s"].status, Outcome::Status::judged);
}

TEST_F(OneJudge, APausedJobShowsItsProgressAndEndsWithTheWorker) {
  std::latch is_paused(1);
  add("s");
  add("q");
  {
    const Worker worker(queue, 1, [&](const judge::Job& job, const auto& on_progress, auto*) {
      if (job.task_version == "q") {
        is_paused.count_down();
        while (true) on_progress(0);
      }
      seconds += 5;
      on_progress(0.25);
      cases_run += job.task_version;
      return judge::JobResult();
    });
    is_paused.wait();
    const Progress progress = queue.progress_of({"s", "s"}).value();
    EXPECT_TRUE(progress.is_judging);
    EXPECT_EQ(progress.share_done, 0.25);
  }
  EXPECT_EQ(cases_run, "");
  for (const char* id : {"s", "q"}) EXPECT_EQ(outcomes.at(id).status, Outcome::Status::stopped);
  EXPECT_EQ(queue.size(), 0U);
}

TEST_F(OneJudge, AJudgeThatIsNotReadyIsToldFromOneThatFails) {
  add("waits");
  add("fails");
  const Worker worker(queue, 1, [](const judge::Job& job, const auto&, auto*) -> judge::JobResult {
    if (job.task_version == "waits") throw judge::NotReady("the disk is full");
    throw std::runtime_error("no such folder");
  });
  two_ended.wait();
  EXPECT_EQ(outcomes["waits"].status, Outcome::Status::not_ready);
  EXPECT_EQ(outcomes["waits"].body, "the disk is full");
  EXPECT_EQ(outcomes["fails"].status, Outcome::Status::failed);
  EXPECT_EQ(outcomes["fails"].body, "no such folder");
}

// Its cases last until another job has come, and a little longer.
TEST(ThreeJudges, AJobBorrowsTheIdleOnesAndGivesThemBackToOneThatComes) {
  LocalQueue queue(3, base::steady_time);
  std::latch all_are_used(3);
  std::latch other_has_come(1);
  std::latch both_ended(2);
  std::atomic<int> running = 0;
  const auto add = [&](const std::string& id) {
    const Lease lease{{id, "try"}, to_bytes(judge::Job{.task_version = id})};
    queue.add({id, id}, [&, lease] { return Try{lease, [&](auto&) { both_ended.count_down(); }}; });
  };
  const Worker worker(queue, 3, [&](const judge::Job& job, const auto& on_progress, auto* pool) {
    std::vector<std::size_t> cases(30);
    std::iota(cases.begin(), cases.end(), 0);
    judge::WorkAhead work(pool, cases.size(), [&] {
      return [&](std::size_t position) {
        EXPECT_LE(++running, 3);
        if (job.task_version == "first" && position < 3) all_are_used.count_down();
        other_has_come.wait();
        std::this_thread::sleep_for(std::chrono::milliseconds(position < 3 ? 20 : 1));
        --running;
      };
    });
    for (std::span rest(cases); !rest.empty(); rest = rest.subspan(1))
      work.finish_first(rest, [&] { on_progress(0); });
    return judge::JobResult();
  });
  add("first");
  all_are_used.wait();
  add("other");
  other_has_come.count_down();
  both_ended.wait();
}

}  // namespace
}  // namespace parley::submissions
