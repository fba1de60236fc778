#include "server/judge/work_ahead.hpp"

#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <latch>
#include <stdexcept>

#include "server/sandbox/run.hpp"

namespace parley::judge {
namespace {

class WorkAheadTest : public testing::Test {
 protected:
  WorkAhead work_of(const WorkAhead::DoPart& do_part) {
    return {&pool, 10, [do_part] { return do_part; }};
  }

  static void finish(WorkAhead& work, const std::vector<std::size_t>& wanted) {
    work.finish_first(wanted, [] {});
  }

  // It ends only by being stopped.
  static void run_for_ever(std::latch& has_begun) {
    sandbox::Run run(sandbox::NoSandbox(),
                     {.command = {"/bin/cat"}, .limits = {std::chrono::seconds(5), 64}});
    run.excuse_waiting(true);
    has_begun.count_down();
    while (true) run.receive();
  }

  std::atomic<std::size_t> jobs = 1;
  JudgePool pool{3, [this] { return jobs.load(); }};
};

TEST_F(WorkAheadTest, WithNoIdleJudgeOnlyWhatIsAskedForIsDone) {
  jobs = 3;
  std::vector<std::size_t> done;
  {
    WorkAhead work = work_of([&](std::size_t part) { done.push_back(part); });
    finish(work, {0, 1, 2, 3});
    finish(work, {2, 3});
    finish(work, {0, 3});
  }
  EXPECT_THAT(done, testing::ElementsAre(0, 2));
}

TEST_F(WorkAheadTest, AFaultCountsOnlyIfItsPartIsAskedFor) {
  std::latch all_run(3);
  WorkAhead work = work_of([&](std::size_t part) {
    all_run.arrive_and_wait();
    if (part > 0) throw std::runtime_error("a fault");
  });
  finish(work, {0, 1, 2});
  EXPECT_THROW(finish(work, {2}), std::runtime_error);
}

TEST_F(WorkAheadTest, APartThatIsPassedOverIsStoppedAndCanBeDoneLater) {
  std::latch has_begun(1);
  std::atomic<int> tries = 0;
  WorkAhead work = work_of([&](std::size_t part) {
    if (part == 1 && ++tries == 1) run_for_ever(has_begun);
    has_begun.wait();
  });
  finish(work, {0, 1});
  finish(work, {2});
  finish(work, {1});
  EXPECT_EQ(tries, 2);
}

TEST_F(WorkAheadTest, ItsEndStopsWhatRunsAndGivesTheJudgesBack) {
  std::latch have_begun(2);
  {
    WorkAhead work = work_of(
        [&](std::size_t part) { part == 0 ? have_begun.wait() : run_for_ever(have_begun); });
    finish(work, {0, 1, 2});
    EXPECT_FALSE(pool.borrow());
  }
  const std::array holds = {pool.borrow(), pool.borrow()};
  EXPECT_TRUE(holds[0] && holds[1]);
  EXPECT_FALSE(pool.borrow());
}

}  // namespace
}  // namespace parley::judge
