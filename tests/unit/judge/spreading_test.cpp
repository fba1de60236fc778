// A job that idle judges help with has the result that it has in order.
#include <random>
#include <set>

#include "server/games/registry.hpp"
#include "server/task/practice.hpp"
#include "tests/unit/judge/case_test.hpp"

namespace parley::judge {
namespace {

// All that does not depend on the moment.
std::string lasting_part_of(const JobResult& result) {
  std::string text = result.compiler_output;
  for (const task::SessionRecord& session : result.sessions) {
    const protocol::CaseResult& one = session.result;
    text += fmt::format("{} {} {} {:g} {} {}\n", one.place->index, session.whole_case,
                        name_of(one.verdict), one.score, one.queries, one.message);
  }
  if (!result.grade) return text;
  for (const protocol::GroupResult& group : result.grade->groups)
    text += fmt::format("{} {:g}\n", group.name, group.score);
  return text + fmt::format("{} {:g}", name_of(result.grade->verdict), result.grade->mark.score);
}

JobResult expect_same_when_spread(Judge& judge, const Job& job) {
  JudgePool pool(4, [] { return 1; });
  const auto ignore = [](double share) { EXPECT_TRUE(share >= 0 && share <= 1) << share; };
  JobResult in_order = judge.judge(job, ignore);
  EXPECT_EQ(in_order.compile_error, std::nullopt);
  EXPECT_EQ(lasting_part_of(judge.judge(job, ignore, &pool)), lasting_part_of(in_order));
  return in_order;
}

// A case's input is its fate: Right, Wrong, a Crash, or a Fault of the task's own program.
class SpreadingTest : public CaseTest, public testing::WithParamInterface<const char*> {
 protected:
  void use_type(const std::string& type) {
    const std::string by_share = "case $reply in R) echo 1;; F) exit 1;; *) echo 0;; esac";
    if (type == "interactive") {
      use("kattis", "interactor",
          "cat $1; read reply; case $reply in R) exit 42;; F) exit 1;; esac; exit 43");
    } else if (type == "communication") {
      use("cms", "manager", "exec 3> $2 4< $1; cat input.txt >&3; read reply <&4; " + by_share);
    } else {
      use("cms", "checker", "read reply < $3; " + by_share);
    }
    spec.type = type;
  }

  // A group for each score type. Some stop at a failure, need the one before, or repeat a case.
  void draw_cases(std::mt19937& random, std::string_view fates) {
    spec.cases.clear();
    spec.manifest.groups.clear();
    spec.scheme = {{.grading = {.stops_at_rejection = false, .scores_when_rejected = true}}};
    for (const char* name : {"sum", "average", "min", "max", "product", "proportion"}) {
      task::Node group{.name = name, .grading = {.score_type = name}};
      group.grading.stops_at_rejection = random() % 3 > 0;
      if (!spec.cases.empty() && random() % 3 == 0)
        group.grading.required_groups = {spec.scheme.shown_groups.back()};
      for (int i = 0; i < 3; ++i) {
        group.children.push_back({.own_case = spec.cases.size()});
        spec.cases.push_back(draw_case(random, fates));
        spec.cases.back().group = spec.manifest.groups.size();
      }
      spec.manifest.groups.push_back({name, 3});
      spec.scheme.shown_groups.emplace_back(name);
      spec.scheme.root.children.push_back(std::move(group));
    }
  }

  task::Case draw_case(std::mt19937& random, std::string_view fates) {
    const std::size_t position = spec.cases.size();
    const std::string input = {fates[random() % fates.size()], '\n'};
    task::Case item{fmt::format("secret/{}", position), blobs.add_text(input), blobs.add_text("")};
    if (const std::size_t other = random() % 40; other < position && !spec.cases[other].same_as) {
      item.input = spec.cases[other].input;
      item.same_as = other;
    }
    return item;
  }

  Upload upload() {
    if (spec.type != "output_only")
      return {{"a.c", R"(#include <stdio.h>
      int main(int count, char** words) {
        if (count == 3) freopen(words[2], *words[1] == '0' ? "w" : "r", *words[1] == '0' ? stdout : stdin);
        const int fate = getchar();
        return fate == 'C' || printf("%c\n", fate) < 0;
      })"}};
    Upload outputs;
    for (task::Case& item : spec.cases) {
      item.output_name = fmt::format("output_{}.txt", outputs.size());
      outputs.push_back({item.output_name, ""});
      blobs.read(item.input, [&](std::string_view fate) { outputs.back().text = fate; });
    }
    return outputs;
  }
};

TEST_P(SpreadingTest, StoredCasesGetTheResultsThatTheyGetInOrder) {
  use_type(GetParam());
  std::mt19937 random(1);
  std::deque<task::Task> tasks;
  std::vector<const task::Task*> listed;
  std::vector<Job> jobs;
  for (const char* fates : {"RRRRWC", "RRWC", "RRRWWCF"}) {
    draw_cases(random, fates);
    spec.manifest.id = fates;
    const Upload files = upload();
    const task::Task& task = tasks.emplace_back(spec, blobs, nullptr);
    listed.push_back(&task);
    jobs.push_back({.task_version = task.version(),
                    .files = files,
                    .cases = cases_of(spec.manifest, task.suite_of(false))});
  }
  const task::Catalog catalog(listed);
  const base::TemporaryFolder folder;
  Judge judge(catalog, folder.path() / "work", {});
  std::set<Verdict> verdicts;
  for (const Job& job : jobs) {
    const JobResult result = expect_same_when_spread(judge, job);
    EXPECT_LT(result.sessions.size(), job.cases.size());
    for (const task::SessionRecord& session : result.sessions)
      verdicts.insert(session.result.verdict);
  }
  EXPECT_THAT(verdicts, testing::IsSupersetOf(
                            {Verdict::accepted, Verdict::wrong_answer, Verdict::judge_error}));
}

INSTANTIATE_TEST_SUITE_P(EachType, SpreadingTest,
                         testing::Values("batch", "output_only", "two_steps", "interactive",
                                         "communication"),
                         [](const auto& type) { return std::string(type.param); });

// Each role fails now and then, by its cards.
TEST(SpreadingGames, GetTheResultsThatTheyGetInOrder) {
  const task::Task& task = *games::find_built_in("cards");
  const task::Catalog catalog({&task});
  const base::TemporaryFolder folder;
  Judge judge(catalog, folder.path() / "work", {});
  Job job{.task_version = task.version(),
          .options = task::read_options(task.manifest(), nullptr).value(),
          .files = {{"a.c", R"(#include "cards.h"
            void swapCards(int cards[], int S, int T) {
              if (cards[7] % 8 == 0) __builtin_trap();
              for (int i = 0; i < 52 && S == 52; ++i) {
                while (cards[i] != i) {
                  const int j = cards[i];
                  doSwap(i, j);
                  cards[i] = cards[j];
                  cards[j] = j;
                }
              }
            }
            void guessCard(int S, int T, int target) {
              for (int at = target; target % 8 != 0;) at = guess(at);
            })"}}};
  std::set<Verdict> verdicts;
  for (const char* seed : {"a", "b"}) {
    job.cases = cases_of(task.manifest(), task::practice_suite(task, seed));
    const JobResult result = expect_same_when_spread(judge, job);
    EXPECT_LT(result.sessions.size(), job.cases.size());
    for (const task::SessionRecord& session : result.sessions)
      verdicts.insert(session.result.verdict);
  }
  EXPECT_THAT(verdicts, testing::IsSupersetOf(
                            {Verdict::accepted, Verdict::wrong_answer, Verdict::runtime_error}));
}

}  // namespace
}  // namespace parley::judge
