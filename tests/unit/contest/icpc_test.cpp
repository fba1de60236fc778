#include "server/contest/icpc.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "server/contest/reveal.hpp"
#include "server/contest/scoring.hpp"

namespace parley::contest::icpc_test {
namespace {

using namespace std::chrono_literals;
using protocol::Verdict;
using Attempts = std::vector<RankedAttempt>;  // oldest first

constexpr Time start(100h);
constexpr Verdict yes = Verdict::accepted;
constexpr Verdict no = Verdict::wrong_answer;
const Definition icpc{.scoring = "icpc"};
const StandingsFilter frozen_at_60{.frozen_at = start + 60min};

// With no verdict, it is queued.
RankedAttempt sent(Duration time, std::optional<Verdict> verdict) {
  RankedAttempt ranked{{.id = std::to_string(time.count()),
                        .trust = protocol::Trust::isolated,
                        .state = verdict ? store::AttemptState::done : store::AttemptState::queued,
                        .created_at = start + time}};
  if (verdict) {
    ranked.visible = ranked.whole = Points{.verdict = *verdict,
                                           .score = verdict == yes ? 100.0 : 30.0,
                                           .max_score = 100,
                                           .has_judge_error = verdict == Verdict::judge_error};
  }
  return ranked;
}

Cell result_of(Attempts attempts, const StandingsFilter& filter = {},
               const Definition& definition = icpc) {
  std::ranges::reverse(attempts);
  return cell_of(definition, attempts, filter, start);
}

// Named a, b, c and so on, each with her attempts by task.
std::vector<StandingsRow> ranked_rows(const std::vector<std::vector<Attempts>>& people,
                                      const StandingsFilter& filter = {},
                                      const Definition& definition = icpc) {
  std::vector<StandingsRow> rows;
  for (const std::vector<Attempts>& tasks : people) {
    StandingsRow row{.account = {std::string(1, static_cast<char>('a' + rows.size()))}};
    for (const Attempts& attempts : tasks) row.add(result_of(attempts, filter, definition));
    rows.push_back(std::move(row));
  }
  mark_first_solves(rows);
  assign_ranks(rows, definition);
  return rows;
}

// "1a 2b*", where * is a first solve.
std::string order_of(const std::vector<StandingsRow>& rows) {
  std::string text;
  for (const StandingsRow& row : rows) {
    text += (text.empty() ? "" : " ") + std::to_string(row.rank) + row.account.username;
    if (std::ranges::any_of(row.cells, &Cell::is_first)) text += '*';
  }
  return text;
}

TEST(Icpc, PenaltyIsTheWholeMinuteAndTwentyForEachRejectionBeforeIt) {
  const Attempts attempts{sent(5min, no),
                          sent(6min, Verdict::compile_error),
                          sent(7min, Verdict::judge_error),
                          sent(8min, Verdict::partial),
                          sent(47min + 59999ms, yes),
                          sent(50min, no),
                          sent(51min, yes),
                          sent(52min, {})};
  const Cell solved = result_of(attempts);
  EXPECT_EQ(solved.score, 100);
  EXPECT_EQ(solved.rejected, 2);
  EXPECT_EQ(solved.penalty_minutes, 87);
  EXPECT_EQ(solved.best_attempt, attempts[4].attempt.id);
  EXPECT_EQ(solved.pending, 1);  // the judge's failure, and not what came after the solve
  EXPECT_EQ(result_of(attempts, {}, {.scoring = "icpc", .penalty = 5min}).penalty_minutes, 57);
}

TEST(Icpc, AnUnsolvedTaskGivesAndCostsNothing) {
  const Cell unsolved = result_of({sent(5min, no), sent(8min, Verdict::partial)});
  EXPECT_EQ(unsolved.score, 0);
  EXPECT_EQ(unsolved.rejected, 2);
  EXPECT_EQ(unsolved.penalty_minutes, 0);
}

TEST(Icpc, RemotePlayCountsFromItsEnd) {
  RankedAttempt played = sent(1min, yes);
  played.attempt.trust = protocol::Trust::remote;
  played.played_until = start + 30min;
  EXPECT_EQ(result_of({played, sent(10min, no)}).penalty_minutes, 50);
}

TEST(Icpc, PassingOnlyTheVisibleCasesIsPendingWhateverTheRestGave) {
  for (const Verdict whole : {yes, no}) {
    RankedAttempt ranked = sent(1min, whole);
    ranked.visible = Points{.verdict = yes, .score = 50, .max_score = 50};
    EXPECT_EQ(result_of({ranked}), result_of({sent(1min, {})}));
    EXPECT_EQ(result_of({ranked}, {.visible_cases_only = false}).score, whole == yes ? 100 : 0);
  }
}

TEST(Icpc, RanksGoBySolvedThenPenaltyThenTheMinuteOfTheLastSolve) {
  EXPECT_EQ(order_of(ranked_rows({{{sent(2min, yes)}, {}},
                                  {{sent(10min, yes)}, {sent(50min, yes)}},
                                  {{sent(20min, yes)}, {sent(40min + 30s, yes)}},
                                  {{sent(40min, yes)}, {sent(20min, yes)}},
                                  {{sent(1min, no), sent(20min, yes)}, {sent(21min, yes)}}})),
            "1c 1d* 3b 4e 5a*");
}

TEST(Icpc, NoSolveIsFirstWhileAnEarlierAttemptIsPending) {
  const Attempts solved{sent(10min, yes)};
  EXPECT_EQ(order_of(ranked_rows({{solved}, {{sent(9min, {})}}})), "1a 2b");
  EXPECT_EQ(order_of(ranked_rows({{solved}, {{sent(9min, Verdict::judge_error)}}})), "1a 2b");
  EXPECT_EQ(order_of(ranked_rows({{solved}, {{sent(11min, {})}}})), "1a* 2b");
}

TEST(Icpc, AFrozenCellIsTheSameWhateverItsLaterAttemptsGot) {
  const auto frozen = [](std::optional<Verdict> later) {
    return ranked_rows({{{sent(5min, no), sent(60min, later), sent(70min, no)}}}, frozen_at_60)
        .at(0)
        .cells.at(0);
  };
  EXPECT_EQ(frozen({}).pending, 2);
  EXPECT_EQ(frozen({}).rejected, 1);
  for (const Verdict verdict : {yes, no, Verdict::compile_error, Verdict::judge_error})
    EXPECT_EQ(frozen(verdict), frozen({}));
}

// As a page does it, with no rule of scoring.
void take_step(std::vector<StandingsRow>& rows, const RevealStep& step) {
  if (step.opening) {
    StandingsRow& row = rows.at(step.at.value());
    EXPECT_TRUE(row.cells.at(step.opening->task).is_closed);
    row.cells[step.opening->task] = step.opening->cell;
    row.score = step.opening->totals.score;
    row.penalty_minutes = step.opening->totals.penalty_minutes;
  }
  if (!step.move) return;
  StandingsRow row = rows.at(step.at.value());
  rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(*step.at));
  for (std::size_t i = step.move->first; i < step.move->last; ++i) rows.at(i).rank += step.move->by;
  row.rank = step.move->rank;
  rows.insert(rows.begin() + static_cast<std::ptrdiff_t>(step.move->to), row);
}

TEST(Reveal, GoesUpFromTheBottomAndComesBackToARowThatRose) {
  const std::vector<std::vector<Attempts>> people = {{{sent(10min, yes)}, {sent(90min, no)}},
                                                     {{sent(80min, yes)}, {sent(70min, yes)}},
                                                     {{sent(61min, no)}, {}}};
  auto [rows, steps] = plan_reveal(icpc, ranked_rows(people, frozen_at_60), ranked_rows(people));
  std::string story;
  for (const RevealStep& step : steps) {
    story += step.at ? rows.at(*step.at).account.username : "end";
    if (step.opening) story += std::to_string(step.opening->task);
    if (step.move && step.move->to != step.at) story += "^";
    story += ' ';
    take_step(rows, step);
  }
  EXPECT_EQ(story, "c c0 b b0 b1 b^ a1 b end ");
  EXPECT_EQ(order_of(rows), "1b* 2a* 3c");
}

// Few different figures, so that ties are common. Some scores are negative.
Attempts random_attempts(std::mt19937& random) {
  const auto below = [&](unsigned bound) { return static_cast<int>(random() % bound); };
  Attempts attempts;
  for (int time = below(4) * 30; time < 120; time += 30 + below(4) * 30) {
    RankedAttempt& ranked = attempts.emplace_back(
        sent(time * 1min, std::vector{yes, no, no, Verdict::compile_error}.at(random() % 4)));
    for (Points* points : {&*ranked.visible, &*ranked.whole}) {
      points->groups = {below(3) * 30.0 - 30, below(2) * 70.0};
      points->score = points->groups[0] + points->groups[1];
      if (below(4) == 0) points->cost = below(2);
    }
  }
  return attempts;
}

TEST(Reveal, EndsWithTheFinalStandingsUnderEveryScoring) {
  for (const ContestScoring& scoring : contest_scorings()) {
    const Definition definition{.scoring = std::string(scoring.name)};
    for (unsigned seed = 0; seed < 200; ++seed) {
      SCOPED_TRACE(definition.scoring + ", seed " + std::to_string(seed));
      std::mt19937 random(seed);
      std::vector<std::vector<Attempts>> people(seed % 13, std::vector<Attempts>(1 + seed % 3));
      for (std::vector<Attempts>& tasks : people)
        std::ranges::generate(tasks, [&] { return random_attempts(random); });
      const auto end = ranked_rows(people, {.visible_cases_only = false}, definition);
      auto [rows, steps] =
          plan_reveal(definition, ranked_rows(people, frozen_at_60, definition), end);
      for (const RevealStep& step : steps) take_step(rows, step);
      ASSERT_EQ(order_of(rows), order_of(end));
      for (std::size_t i = 0; i < end.size(); ++i) {
        ASSERT_EQ(rows[i].cells, end[i].cells);
        ASSERT_EQ(rows[i].score, end[i].score);
        ASSERT_EQ(rows[i].penalty_minutes, end[i].penalty_minutes);
      }
    }
  }
}

}  // namespace
}  // namespace parley::contest::icpc_test
