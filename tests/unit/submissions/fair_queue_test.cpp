#include "server/submissions/fair_queue.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace parley::submissions {
namespace {

// An id's first letter is its user. Only `a` is in a contest. From `e` to `h` they are guests, of
// whom only `h` has an address to herself.
FairQueue::Entry entry(const std::string& id) {
  using Kind = FairQueue::Kind;
  const Kind practice = id[0] >= 'e' && id[0] <= 'h' ? Kind::guest_practice : Kind::practice;
  return {id, id.substr(0, 1), id[0] == 'a' ? Kind::ranked : practice,
          id[0] == 'h' ? "home" : "school"};
}

std::vector<std::string> drain(FairQueue& queue) {
  std::vector<std::string> ids;
  while (const auto next = queue.take()) {
    ids.push_back(next->id);
    queue.finish(*next);
  }
  return ids;
}

// One judge works for so long on jobs that never end. Gives the seconds by the ids' first letters.
std::map<char, int> serve(FairQueue& queue, int seconds) {
  std::map<char, int> served;
  FairQueue::Entry running = queue.take().value();
  for (int i = 0; i < seconds; ++i) {
    queue.charge(running, std::chrono::seconds(1));
    ++served[running.id[0]];
    if (queue.pause_if_another_is_due(running)) running = queue.take().value();
  }
  queue.finish(running);
  queue.add(running);
  return served;
}

// Their ids begin with `e`.
void add_guests(FairQueue& queue, int count, bool at_one_address) {
  for (int i = 0; i < count; ++i) {
    const std::string name = "e" + std::to_string(i);
    queue.add({name, name, FairQueue::Kind::guest_practice, at_one_address ? "school" : name});
  }
}

TEST(FairQueue, GuestsGetAQuarterOfPracticeHoweverManyTheyOrTheAccountsAre) {
  for (const int guests : {1, 100}) {
    for (const bool at_one_address : {false, true}) {
      FairQueue queue;
      for (const char* id : {"b1", "c1", "d1", "z1"}) queue.add(entry(id));
      add_guests(queue, guests, at_one_address);
      EXPECT_NEAR(serve(queue, 400)['e'], 100, 4) << guests << " guests";
    }
  }
}

TEST(FairQueue, ManyNamesGainAGuestNothingAgainstAnotherAddress) {
  FairQueue queue;
  add_guests(queue, 100, true);
  serve(queue, 1000);
  queue.add(entry("h1"));
  EXPECT_NEAR(serve(queue, 400)['h'], 200, 4);
}

TEST(FairQueue, GuestsOfOneAddressTakeTurns) {
  FairQueue queue;
  for (const char* id : {"e1", "e2", "f1", "g1"}) queue.add(entry(id));
  EXPECT_EQ(serve(queue, 120), (std::map<char, int>{{'e', 40}, {'f', 40}, {'g', 40}}));
}

TEST(FairQueue, GuestsWhoHadAllTheyAskedForHaveSavedNoTime) {
  FairQueue queue;
  for (const char* id : {"b1", "e1"}) queue.add(entry(id));
  ASSERT_TRUE(queue.take() && queue.take());
  queue.charge(entry("b1"), std::chrono::hours(1));
  queue.add(entry("f1"));
  EXPECT_FALSE(queue.pause_if_another_is_due(entry("b1")));
}

TEST(FairQueue, NoTimeThatRankedWorkHasHadLetsPracticeBeforeIt) {
  FairQueue queue;
  for (const char* id : {"b1", "e1", "a1"}) queue.add(entry(id));
  EXPECT_EQ(serve(queue, 100), (std::map<char, int>{{'a', 100}}));
}

TEST(FairQueue, UsersTakeTurnsAndEachKeepsTheirOrder) {
  FairQueue queue;
  for (const char* id : {"z1", "z2", "z3", "b1", "b2", "c1"}) queue.add(entry(id));
  EXPECT_EQ(drain(queue), (std::vector<std::string>{"z1", "b1", "c1", "z2", "b2", "z3"}));
}

TEST(FairQueue, RankedWorkGoesFirstAndWithinATurnGuestsLast) {
  FairQueue queue;
  for (const char* id : {"e1", "b1", "b2", "a1", "a2"}) queue.add(entry(id));
  EXPECT_EQ(drain(queue), (std::vector<std::string>{"a1", "a2", "b1", "b2", "e1"}));
}

TEST(FairQueue, ANewcomerGoesBeforeTheUserWhoIsBeingServed) {
  FairQueue queue;
  for (const char* id : {"c1", "c2"}) queue.add(entry(id));
  ASSERT_TRUE(queue.take());
  queue.add(entry("b1"));
  EXPECT_FALSE(queue.ahead_of(entry("c1")));
  queue.finish(entry("c1"));
  EXPECT_EQ(drain(queue), (std::vector<std::string>{"b1", "c2"}));
}

TEST(FairQueue, AJobIsPausedOnceItsUserHasHadMoreTurnsThanOneWhoWaits) {
  FairQueue queue;
  for (const char* id : {"c1", "c2", "b1"}) queue.add(entry(id));
  ASSERT_EQ(queue.take()->id, "c1");
  queue.charge(entry("c1"), FairQueue::turn_length - std::chrono::seconds(1));
  EXPECT_FALSE(queue.pause_if_another_is_due(entry("c1")));
  queue.charge(entry("c1"), std::chrono::seconds(1));
  EXPECT_TRUE(queue.pause_if_another_is_due(entry("c1")));
  queue.add(entry("d1"));
  EXPECT_EQ(queue.ahead_of(entry("c2")), 3U);
  EXPECT_EQ(drain(queue), (std::vector<std::string>{"b1", "d1", "c1", "c2"}));
}

TEST(FairQueue, AJobIsPausedForRankedWorkAtOnceAndForItsOwnUserNever) {
  FairQueue queue;
  for (const char* id : {"b1", "b2"}) queue.add(entry(id));
  ASSERT_EQ(queue.take()->id, "b1");
  queue.charge(entry("b1"), 10 * FairQueue::turn_length);
  EXPECT_FALSE(queue.pause_if_another_is_due(entry("b1")));
  queue.add(entry("a1"));
  EXPECT_TRUE(queue.pause_if_another_is_due(entry("b1")));
}

TEST(FairQueue, AJobThatEndsWhilePausedIsNotTakenAgain) {
  FairQueue queue;
  for (const char* id : {"b1", "b2"}) queue.add(entry(id));
  ASSERT_EQ(queue.take()->id, "b1");
  queue.add(entry("a1"));
  ASSERT_TRUE(queue.pause_if_another_is_due(entry("b1")));
  queue.finish(entry("b1"));
  EXPECT_EQ(drain(queue), (std::vector<std::string>{"a1", "b2"}));
}

TEST(FairQueue, ManyPausedGuestsKeepOutNewGuestsButNoAccount) {
  FairQueue queue;
  const auto guest = [](std::size_t number) {
    const std::string name = std::to_string(number);
    return FairQueue::Entry{name, name, FairQueue::Kind::guest_practice};
  };
  for (std::size_t i = 0; i <= FairQueue::max_paused; ++i) queue.add(guest(i));
  for (std::size_t i = 0; i < FairQueue::max_paused; ++i) {
    ASSERT_EQ(queue.take()->id, guest(i).id);
    queue.charge(guest(i), FairQueue::turn_length);
    ASSERT_TRUE(queue.pause_if_another_is_due(guest(i)));
  }
  queue.add(entry("b1"));
  EXPECT_EQ(queue.take()->id, "b1");
  EXPECT_EQ(queue.take()->id, guest(0).id);
}

TEST(FairQueue, TheNumberAheadIsThePlaceInWhichAnEntryIsTaken) {
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::mt19937 random(seed);
    FairQueue queue;
    std::vector<std::string> added;
    for (int i = 0; i < 40; ++i) {
      added.push_back(static_cast<char>('a' + (random() % 8)) + std::to_string(i));
      queue.add(entry(added.back()));
      if (random() % 3 != 0) continue;
      if (const auto next = queue.take()) queue.finish(*next);
    }
    std::map<std::string, std::size_t> told;
    for (const std::string& id : added) {
      if (const auto ahead = queue.ahead_of(entry(id))) told[id] = *ahead;
    }
    std::map<std::string, std::size_t> taken;
    for (const std::string& id : drain(queue)) taken.emplace(id, taken.size());
    EXPECT_EQ(told, taken) << "seed " << seed;
  }
}

}  // namespace
}  // namespace parley::submissions
