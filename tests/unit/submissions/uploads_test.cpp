// The tests play the judge: they lease jobs from the real queue, and complete them.
#include "server/submissions/uploads.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <list>
#include <string>
#include <vector>

#include "protocol/json.hpp"
#include "server/base/files.hpp"
#include "server/base/random.hpp"
#include "server/contest/acts.hpp"
#include "server/contest/contest_file.hpp"
#include "server/contest/ranked.hpp"
#include "server/contest/rejudge.hpp"
#include "server/games/registry.hpp"
#include "server/store/ranked.hpp"
#include "server/submissions/local_queue.hpp"

namespace parley::submissions {
namespace {

using protocol::Verdict;
using store::AttemptState;
using store::Database;
using testing::HasSubstr;
using testing::Optional;
using Status = Outcome::Status;

constexpr const char* contest_file = R"(
id = "friday"
title = "Friday"
duration = "3h"
start = 2027-03-26T14:00:00Z
[[tasks]]
id = "triangulation"
attempts = 2
)";

// Like an outside queue, it lets a try be finished at any time, and more than once.
class KeepingQueue final : public JobQueue {
 public:
  void add(Entry /*entry*/, StartTry start) override { tries.push_back(start().value()); }
  void cancel(const Entry& /*entry*/) override {}
  std::size_t size() const override { return tries.size(); }
  std::optional<Entry> find(const std::string& /*id*/) const override { return {}; }
  std::optional<Progress> progress_of(const Entry& /*entry*/) const override { return {}; }
  std::optional<Lease> lease(const std::stop_token& /*stop*/) override { return {}; }
  bool heartbeat(const Ticket& /*ticket*/, double /*share_done*/,
                 const std::stop_token& /*stop*/) override {
    return true;
  }
  void complete(const Ticket& /*ticket*/, const Outcome& /*outcome*/) override {}

  std::vector<Try> tries;
};

judge::Job job_of(const Lease& lease) { return judge::job_from(lease.job).value(); }

Outcome judged(const judge::JobResult& result) { return {Status::judged, to_bytes(result)}; }

Outcome every_case_gets(Verdict verdict, const Lease& lease) {
  judge::JobResult result;
  const judge::Job job = job_of(lease);
  for (const judge::JobCase& item : job.cases) {
    result.sessions.push_back({.result = {.id = base::fresh_id(),
                                          .verdict = verdict,
                                          .score = verdict == Verdict::accepted ? 100.0 : 0.0,
                                          .place = item.place},
                               .whole_case = item.whole_case,
                               .options = "{}",
                               .transcript = "[]"});
  }
  return judged(result);
}

std::optional<Lease> lease_at_once(JobQueue& queue) {
  const std::stop_source stop;
  stop.request_stop();
  return queue.lease(stop.get_token());
}

// Gives the attempt's id.
std::string accept_next(JobQueue& queue) {
  const Lease lease = lease_at_once(queue).value();
  queue.complete(lease.ticket, every_case_gets(Verdict::accepted, lease));
  return lease.ticket.attempt;
}

void complete_next(JobQueue& queue, const Outcome& outcome) {
  queue.complete(lease_at_once(queue).value().ticket, outcome);
}

task::Catalog catalog_without(std::string_view id) {
  std::vector<const task::Task*> tasks(games::built_in().begin(), games::built_in().end());
  std::erase_if(tasks, [&](const task::Task* task) { return task->manifest().id == id; });
  return task::Catalog(tasks);
}

class UploadsTest : public testing::Test {
 protected:
  UploadsTest() {
    const auto definition = contest::parse_contest_file(contest_file, "file", catalog).value();
    now = definition.start.value();
    store.write([&](Database& database) {
      store::prepare_ranked_key(database);
      contest::create_contest(database, definition, false, "coach", now).value();
      store::add_account(database, *ana.account, "ana", "ana", "hash");
      ana.token = accounts::issue_token(database, *ana.account, now);
    });
    restart();
  }

  // What the server held in memory is lost, and its tries stay open.
  void restart(JobQueue* other_queue = nullptr) {
    queue = other_queue != nullptr ? other_queue : &queues.emplace_back(1, clock);
    hidden_queue = &queues.emplace_back(1, clock);
    const Judges judges{*queue, *hidden_queue, [this](const auto*) { return problem; },
                        [this](const auto&) { return refusal; }};
    uploads = &servers.emplace_back(Uploads::Context{store, catalog, judges, clock, clock,
                                                     [this](const auto&) { ++sessions_told; }});
    uploads->poll();
  }

  void pass(base::Duration time) {
    now += time;
    uploads->poll();
  }

  static UploadRequest request(std::string task = "triangulation") {
    return {{std::move(task), protocol::Trust::isolated}, {{"a.c", "int main() {}\n"}}};
  }

  static UploadRequest ranked() {
    UploadRequest upload = request();
    upload.wanted.contest = "friday";
    return upload;
  }

  std::string submit(const accounts::Identity& identity, UploadRequest upload = request()) {
    return uploads->accept(identity, std::move(upload)).value().attempt.id;
  }

  std::string refusal_of(const accounts::Identity& identity, UploadRequest upload = request()) {
    const auto accepted = uploads->accept(identity, std::move(upload));
    return accepted ? "none" : accepted.error().code;
  }

  std::string judge_ranked_upload() {
    std::string id = submit(ana, ranked());
    accept_next(*queue);
    accept_next(*hidden_queue);
    return id;
  }

  contest::Sentence act(const protocol::Json& fields) {
    auto done = store.write_for([&](Database& database) {
      return contest::perform(database, "friday", "coach", fields, now);
    });
    uploads->poll();
    return done;
  }

  void rejudge() { act({{"action", "rejudge"}}).value(); }
  void begin_preview() { act({{"action", "rejudge"}, {"preview", true}}).value(); }

  protocol::Json preview() {
    const accounts::Viewer coach = accounts::Account{.username = "coach", .is_organiser = true};
    return store.read([&](Database& database) {
      const contest::Contest friday = contest::find_contest(database, "friday").value();
      return contest::preview_json({{database, coach, now}, catalog, friday}).value();
    });
  }

  void fail_every_try(JobQueue& of) {
    for (int i = 0; i < max_failures; ++i) {
      complete_next(of, {Status::failed, "no such folder"});
      pass(Uploads::delay_after_failure);
    }
  }

  store::Attempt attempt(const std::string& id) {
    return store.read(
        [&](Database& database) { return store::find_attempt(database, id).value(); });
  }

  // Of each judging, oldest first.
  std::vector<protocol::Report> reports(const std::string& id) {
    std::vector<protocol::Report> all;
    for (const store::Judging& judging :
         store.read([&](Database& database) { return store::judgings_of(database, id); }))
      all.push_back(protocol::Json::parse(judging.report));
    return all;
  }

  auto standing() {
    return store.read([](Database& database) { return store::ranked_attempts(database, "friday"); })
        .at(0);
  }

  base::TemporaryFolder folder;
  store::Store store{store::DataFolder::create(folder.path() / "data"), {1 << 30}};
  task::Catalog catalog = catalog_without("");
  base::Time now;
  base::Clock clock = [this] { return now; };
  accounts::Identity ana{"ana", accounts::Account{"ana", "Ana"}};
  accounts::Identity guest{"guest"};
  judge::Problem problem;
  judge::Problem refusal;
  std::size_t sessions_told = 0;
  std::list<LocalQueue> queues;
  std::list<Uploads> servers;
  JobQueue* queue = nullptr;
  JobQueue* hidden_queue = nullptr;
  Uploads* uploads = nullptr;
};

TEST_F(UploadsTest, TheJudgeGetsTheSourceByteForByteAndItsResultIsStored) {
  UploadRequest upload = request();
  upload.files[0].text = "// \xE8\xFF\n";
  const std::string id = submit(guest, upload);
  const Lease lease = lease_at_once(*queue).value();
  EXPECT_EQ(job_of(lease).files.at(0).text, upload.files[0].text);
  queue->complete(lease.ticket, every_case_gets(Verdict::accepted, lease));
  EXPECT_EQ(attempt(id).state, AttemptState::done);
  EXPECT_EQ(reports(id).at(0).score, 100);
  EXPECT_EQ(sessions_told, job_of(lease).cases.size());
  EXPECT_EQ(queue->size() + hidden_queue->size(), 0U);
}

TEST_F(UploadsTest, WhatCannotBeJudgedIsRefusedAndNotStored) {
  UploadRequest no_language = request();
  no_language.files[0].name = "a.xyz";
  EXPECT_EQ(refusal_of(guest, no_language), "bad_source");
  EXPECT_EQ(refusal_of(guest, request("chess")), "unknown_task");
  EXPECT_EQ(refusal_of(guest, ranked()), "unauthorized");
  refusal = "gcc is missing";
  EXPECT_EQ(refusal_of(guest), "unavailable");
  restart();
  EXPECT_EQ(queue->size(), 0U);
}

TEST_F(UploadsTest, AUsersLimitHoldsBackOnlyHerOwnPractice) {
  for (int i = 0; i < max_queued_of_a_user; ++i) submit(ana);
  EXPECT_EQ(refusal_of(ana), "limit");
  EXPECT_EQ(refusal_of(guest), "none");
  accept_next(*queue);
  EXPECT_EQ(refusal_of(ana), "none");
  EXPECT_EQ(refusal_of(ana, ranked()), "none");
}

TEST_F(UploadsTest, AFullQueueRefusesGuestsAndNoAccount) {
  store.write([&](Database& database) {
    for (int i = 1; i < max_queued; ++i) {
      const std::string name = std::to_string(i);
      store::add_upload(
          database,
          {{.id = name, .user = name, .task = "triangulation", .state = AttemptState::queued}});
    }
  });
  EXPECT_EQ(refusal_of(guest), "none");
  EXPECT_EQ(refusal_of(guest), "limit");
  EXPECT_EQ(refusal_of(ana), "none");
}

TEST_F(UploadsTest, UploadsThatWaitCountTowardsAContestsLimit) {
  submit(ana, ranked());
  submit(ana, ranked());
  EXPECT_EQ(refusal_of(ana, ranked()), "limit");
}

TEST_F(UploadsTest, RankedWorkGoesFirstThenAccountsAndGuestsTakeTurns) {
  const std::vector ids = {submit(guest), submit(guest), submit({"other"}), submit(ana),
                           submit(ana, ranked())};
  EXPECT_TRUE(uploads->progress_of(attempt(ids[0])).value().is_judging);
  EXPECT_EQ(uploads->progress_of(attempt(ids[3])).value().ahead, 1U);
  for (const int next : {0, 4, 3, 2, 1}) EXPECT_EQ(accept_next(*queue), ids.at(next));
}

TEST_F(UploadsTest, AGuestsNamesShareTheTurnsOfHerAddress) {
  submit(ana);
  const std::vector ids = {submit({.name = "one", .address = "flood"}),
                           submit({.name = "two", .address = "flood"}),
                           submit({.name = "three", .address = "home"})};
  accept_next(*queue);
  for (const int next : {0, 2, 1}) EXPECT_EQ(accept_next(*queue), ids.at(next));
}

class RunsTest : public UploadsTest {
 protected:
  protocol::Expected<std::string> start(const accounts::Identity& identity) {
    return uploads->runs().start(identity, {catalog.find("triangulation").value()},
                                 {request().files});
  }

  bool goes_on(const Lease& lease) { return queue->heartbeat(lease.ticket, 0, {}); }
};

TEST_F(RunsTest, StoppingEndsARunThatIsJudgedAndDropsOneThatWaits) {
  const std::vector ids = {start(ana).value(), start(ana).value()};
  const Lease lease = lease_at_once(*queue).value();
  EXPECT_FALSE(uploads->runs().stop({}, ids[0]));
  EXPECT_TRUE(goes_on(lease));
  for (const std::string& id : ids) EXPECT_TRUE(uploads->runs().stop(ana.account, id));
  EXPECT_FALSE(goes_on(lease));
  queue->complete(lease.ticket, {Status::stopped});
  pass(std::chrono::seconds(1));
  EXPECT_EQ(queue->size(), 0U);
}

TEST_F(RunsTest, ARunIsKeptOnlyWhileItIsAskedFor) {
  const std::string forgotten = start(guest).value();
  const std::string followed = start(guest).value();
  const Lease lease = lease_at_once(*queue).value();
  pass(Runs::time_kept - std::chrono::seconds(1));
  EXPECT_TRUE(uploads->runs().find({}, followed));
  pass(std::chrono::seconds(1));
  EXPECT_FALSE(goes_on(lease));
  EXPECT_FALSE(uploads->runs().find({}, forgotten));
  EXPECT_TRUE(uploads->runs().find({}, followed));
}

TEST_F(RunsTest, ALostRunIsQueuedAgainAndAFailedOneSaysSo) {
  const std::string id = start(guest).value();
  complete_next(*queue, {Status::stopped});
  pass(std::chrono::seconds(1));
  complete_next(*queue, {Status::failed, "a secret path"});
  EXPECT_THAT(uploads->runs().find({}, id).value().problem, Optional(HasSubstr("no fault")));
}

TEST_F(RunsTest, AnAccountAndAnAddressEachHaveTheirLimit) {
  for (int i = 0; i < Runs::max_of_an_address; ++i)
    ASSERT_TRUE(start({.name = std::to_string(i), .address = "school"}));
  EXPECT_EQ(start({.name = "new", .address = "school"}).error().code, "limit");
  EXPECT_TRUE(start({.name = "new", .address = "home"}));
  for (int i = 0; i < Runs::max_of_an_account; ++i) ASSERT_TRUE(start(ana));
  EXPECT_EQ(start(ana).error().code, "limit");
  EXPECT_EQ(refusal_of(ana), "none");
}

TEST_F(UploadsTest, HiddenCasesAreJudgedAfterwardsAndHoldUpNoFeedback) {
  const auto hidden_cases = [](const Lease& lease) {
    return std::ranges::count_if(job_of(lease).cases,
                                 [](const judge::JobCase& item) { return item.place->hidden; });
  };
  const std::string id = submit(ana, ranked());
  const Lease first = lease_at_once(*queue).value();
  EXPECT_EQ(hidden_cases(first), 0);
  queue->complete(first.ticket, every_case_gets(Verdict::accepted, first));
  EXPECT_EQ(attempt(id).state, AttemptState::finishing);
  EXPECT_FALSE(standing().whole);

  const Lease second = lease_at_once(*hidden_queue).value();
  EXPECT_EQ(hidden_cases(second), std::ssize(job_of(second).cases));
  EXPECT_FALSE(uploads->progress_of(attempt(id)));
  const std::string practice = submit(guest);
  EXPECT_EQ(accept_next(*queue), practice);

  hidden_queue->complete(second.ticket, every_case_gets(Verdict::wrong_answer, second));
  EXPECT_EQ(attempt(id).state, AttemptState::done);
  EXPECT_EQ(standing().visible.value().verdict, Verdict::accepted);
  EXPECT_EQ(standing().whole.value().verdict, Verdict::wrong_answer);
  ASSERT_EQ(reports(id).size(), 1U);
  EXPECT_EQ(reports(id)[0].cases.size(), job_of(first).cases.size() + job_of(second).cases.size());
}

TEST_F(UploadsTest, ACompileErrorEndsARankedUploadAtItsFirstStage) {
  const std::string id = submit(ana, ranked());
  complete_next(*queue, judged({.compile_error = "expected ;"}));
  EXPECT_EQ(attempt(id).state, AttemptState::done);
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::compile_error);
  EXPECT_EQ(hidden_queue->size(), 0U);
}

TEST_F(UploadsTest, AFailedTryIsRepeatedAfterADelayInWhichOthersAreJudged) {
  const std::string id = submit(ana);
  const std::string other = submit(guest);
  complete_next(*queue, {Status::failed, "no such folder"});
  pass(Uploads::delay_after_failure / 2);
  EXPECT_EQ(accept_next(*queue), other);
  EXPECT_FALSE(lease_at_once(*queue));
  EXPECT_FALSE(uploads->problem_of(attempt(id)));
  pass(Uploads::delay_after_failure / 2);
  EXPECT_EQ(accept_next(*queue), id);
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::accepted);
}

TEST_F(UploadsTest, ThreeFailuresAreAJudgeErrorThatIsNotCharged) {
  const std::string id = submit(ana, ranked());
  fail_every_try(*queue);
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::judge_error);
  EXPECT_FALSE(contest::is_charged(standing()));
  EXPECT_EQ(queue->size(), 0U);
}

TEST_F(UploadsTest, AResultThatIsCutShortIsAFailedTry) {
  const std::string id = submit(guest);
  const Lease lease = lease_at_once(*queue).value();
  Outcome outcome = every_case_gets(Verdict::wrong_answer, lease);
  outcome.body.resize(outcome.body.size() / 2);
  queue->complete(lease.ticket, outcome);
  EXPECT_TRUE(reports(id).empty());
  pass(Uploads::delay_after_failure);
  accept_next(*queue);
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::accepted);
}

TEST_F(UploadsTest, AFailureAtHiddenCasesKeepsTheVisiblePoints) {
  const std::string id = submit(ana, ranked());
  accept_next(*queue);
  fail_every_try(*hidden_queue);
  EXPECT_EQ(attempt(id).state, AttemptState::done);
  EXPECT_EQ(standing().visible.value().verdict, Verdict::accepted);
  EXPECT_TRUE(standing().whole.value().has_judge_error);
}

TEST_F(UploadsTest, AJudgeThatIsNotReadyOrStopsUsesUpNoTry) {
  const std::string id = submit(guest);
  for (int i = 0; i <= max_crashes; ++i) {
    complete_next(*queue, {Status::not_ready, "the disk is full"});
    pass(Uploads::delay_after_problem / 2);
    EXPECT_EQ(uploads->problem_of(attempt(id)), "the disk is full");
    EXPECT_FALSE(lease_at_once(*queue));
    pass(Uploads::delay_after_problem / 2);
    EXPECT_FALSE(uploads->problem_of(attempt(id)));
    complete_next(*queue, {Status::stopped});
    restart();
  }
  accept_next(*queue);
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::accepted);
}

TEST_F(UploadsTest, NoJobGoesOutWhileTheJudgesHaveAProblem) {
  problem = "the disk is full";
  const std::string id = submit(guest);
  EXPECT_FALSE(lease_at_once(*queue));
  EXPECT_EQ(uploads->problem_of(attempt(id)), problem);
  problem.reset();
  pass(Uploads::delay_after_problem);
  EXPECT_EQ(accept_next(*queue), id);
}

TEST_F(UploadsTest, AFailedRejudgeLeavesTheLastGoodResult) {
  const std::string id = judge_ranked_upload();
  rejudge();
  fail_every_try(*queue);
  EXPECT_EQ(reports(id).at(1).verdict, Verdict::judge_error);
  EXPECT_TRUE(standing().rejudge_failed);
  EXPECT_EQ(standing().whole.value().score, 100);
}

TEST_F(UploadsTest, APreviewWaitsForAnUploadsOwnJudgingAndSealsItsHiddenCases) {
  const std::string id = submit(ana, ranked());
  begin_preview();
  accept_next(*queue);
  uploads->poll();
  EXPECT_EQ(queue->size(), 0U);
  accept_next(*hidden_queue);
  const store::RankedAttempt before = standing();
  uploads->poll();
  EXPECT_EQ(act({{"action", "apply_rejudge"}}).error().code, "conflict");
  accept_next(*queue);
  EXPECT_EQ(reports(id).size(), 1U);
  act({{"action", "apply_rejudge"}}).value();
  EXPECT_EQ(reports(id).size(), 2U);
  EXPECT_EQ(points_text(standing().visible.value()), points_text(before.visible.value()));
  EXPECT_EQ(points_text(standing().whole.value()), points_text(before.whole.value()));
}

TEST_F(UploadsTest, AFailedPreviewLeavesTheLastGoodResult) {
  judge_ranked_upload();
  begin_preview();
  fail_every_try(*queue);
  EXPECT_EQ(preview().at("failed"), 1);
  EXPECT_TRUE(preview().at("changes").empty());
  act({{"action", "apply_rejudge"}}).value();
  EXPECT_TRUE(standing().rejudge_failed);
  EXPECT_EQ(standing().whole.value().score, 100);
}

TEST_F(UploadsTest, AResultOfAReplacedPreviewIsDropped) {
  judge_ranked_upload();
  begin_preview();
  const Lease late = lease_at_once(*queue).value();
  begin_preview();
  queue->complete(late.ticket, every_case_gets(Verdict::wrong_answer, late));
  EXPECT_EQ(preview().at("judged"), 0);
  accept_next(*queue);
  EXPECT_EQ(preview().at("state"), "ready");
  EXPECT_EQ(preview().at("changed"), 0);
}

TEST_F(UploadsTest, ARejudgeAtOnceTakesItsUploadsOutOfAPreview) {
  judge_ranked_upload();
  begin_preview();
  accept_next(*queue);
  rejudge();
  EXPECT_EQ(preview().at("state"), "none");
}

TEST_F(UploadsTest, ARestartTakesEachUploadUpAtItsStage) {
  const std::string finishing = submit(ana, ranked());
  accept_next(*queue);
  const std::string leased = submit(guest);
  ASSERT_TRUE(lease_at_once(*queue));
  restart();
  EXPECT_EQ(accept_next(*queue), leased);
  EXPECT_EQ(accept_next(*hidden_queue), finishing);
  for (const std::string& id : {finishing, leased}) {
    ASSERT_EQ(reports(id).size(), 1U);
    EXPECT_EQ(reports(id)[0].score, 100);
  }
}

TEST_F(UploadsTest, AnUploadThatHasSeenTenCrashesIsAJudgeError) {
  const std::string id = submit(guest);
  for (int i = 0; i < max_crashes; ++i) {
    ASSERT_TRUE(lease_at_once(*queue));
    restart();
  }
  EXPECT_FALSE(lease_at_once(*queue));
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::judge_error);
}

TEST_F(UploadsTest, ALeaseThatHasEndedCannotTouchTheNext) {
  const std::string id = submit(guest);
  const Lease old = lease_at_once(*queue).value();
  queue->complete(old.ticket, {Status::stopped});
  uploads->poll();
  const Lease lease = lease_at_once(*queue).value();
  EXPECT_FALSE(queue->heartbeat(old.ticket, 0.9, {}));
  EXPECT_TRUE(queue->heartbeat(lease.ticket, 0.5, {}));
  queue->complete(old.ticket, every_case_gets(Verdict::wrong_answer, old));
  EXPECT_EQ(uploads->progress_of(attempt(id)).value().share_done, 0.5);
  EXPECT_TRUE(reports(id).empty());
}

TEST_F(UploadsTest, AResultThatIsDeliveredTwiceIsStoredOnce) {
  KeepingQueue keeping;
  restart(&keeping);
  const std::string id = submit(guest);
  const Try& only = keeping.tries.at(0);
  only.finish(every_case_gets(Verdict::accepted, only.lease));
  only.finish(every_case_gets(Verdict::wrong_answer, only.lease));
  ASSERT_EQ(reports(id).size(), 1U);
  EXPECT_EQ(reports(id)[0].verdict, Verdict::accepted);
  EXPECT_EQ(sessions_told, reports(id)[0].cases.size());
}

TEST_F(UploadsTest, WhateverAnEarlierTryDeliversLateChangesNothing) {
  KeepingQueue keeping;
  restart(&keeping);
  const std::string id = submit(guest);
  uploads->poll();
  const Try& late = keeping.tries.at(0);
  const Try& open = keeping.tries.at(1);
  late.finish(every_case_gets(Verdict::wrong_answer, late.lease));
  for (int i = 0; i < max_failures; ++i) late.finish({Status::failed, "frozen"});
  late.finish({Status::not_ready, "the disk is full"});
  EXPECT_TRUE(reports(id).empty());
  EXPECT_FALSE(uploads->problem_of(attempt(id)));
  open.finish(every_case_gets(Verdict::accepted, open.lease));
  EXPECT_EQ(reports(id).at(0).verdict, Verdict::accepted);
}

TEST_F(UploadsTest, UploadsWaitForATaskThatIsNotLoadedAndHoldUpNoOther) {
  const std::string rejudged = judge_ranked_upload();
  const std::string finishing = submit(ana, ranked());
  accept_next(*queue);
  std::vector<std::string> waiting = {rejudged, finishing};
  for (int i = 0; i < max_queued_of_a_user; ++i) waiting.push_back(submit(ana));
  catalog = catalog_without("triangulation");
  restart();
  rejudge();
  for (const std::string& id : waiting)
    EXPECT_THAT(uploads->problem_of(attempt(id)),
                Optional(HasSubstr("triangulation is not loaded")));
  const std::string other = submit(ana, request("cards"));
  EXPECT_EQ(accept_next(*queue), other);
  EXPECT_EQ(queue->size() + hidden_queue->size(), 0U);

  catalog = catalog_without("");
  restart();
  while (queue->size() > 0) accept_next(*queue);
  while (hidden_queue->size() > 0) accept_next(*hidden_queue);
  for (const std::string& id : waiting) EXPECT_EQ(reports(id).back().score, 100);
  EXPECT_EQ(reports(rejudged).size(), 2U);
}

}  // namespace
}  // namespace parley::submissions
