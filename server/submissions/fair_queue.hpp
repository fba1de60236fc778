// A FairQueue gives out jobs so that all take turns at a judge's time. Ranked work goes first, then
// previews, then practice. In practice, accounts take turns with guests, the guests' addresses with
// each other, and users with those beside them. So many names, or many addresses, gain a guest
// nothing against accounts, and many names nothing against another address.
//
// Next is always the one that has had the fewest whole turns, and of those, was served longest ago.
// A job that has begun may be paused for another, so a slow upload delays a quick one by one case,
// not by a suite. It does no locking, and reads no clock.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "server/submissions/needs.hpp"

namespace parley::submissions {

class FairQueue {
 public:
  // Most uploads need less, so a class that submits at once gets its results one after another,
  // and not all at the end.
  static constexpr std::chrono::seconds turn_length{4};
  // While both have work waiting, all accounts get so many times the time of all guests.
  static constexpr int accounts_weight = 3;
  // Of each kind, and then one more of each address. A paused job keeps its thread and its build.
  static constexpr std::size_t max_paused = 32;

  enum class Kind : std::uint8_t { ranked, preview, practice, guest_practice };

  struct Entry {
    std::string id;
    std::string user;
    Kind kind = Kind::practice;
    std::string address;  // of a guest
    Needs needs;
    int lost_workers = 0;  // that fell silent while they had it
  };

  // Whoever asks for the next entry. The order holds among the entries that it can take.
  struct Taker {
    std::function<bool(const Entry&)> fits;  // null for all
    bool is_elsewhere;                       // so it neither pauses entries nor resumes them
  };

  void add(Entry entry);
  // The entry counts as its user's until it is finished.
  std::optional<Entry> take(const Taker& taker = {});

  // These three are for an entry that has been taken. A user's time is forgotten once she has no
  // entry left.
  void charge(const Entry& entry, std::chrono::nanoseconds time);
  // If another user's entry is due, this one waits to be taken again.
  bool pause_if_another_is_due(const Entry& entry, const Taker& taker = {});
  // It waits again, and loses no place.
  void put_back(const Entry& entry);
  // It may be taken, paused or waiting.
  void finish(const Entry& entry);

  // How many waiting entries would be taken before this one. Empty if it is not waiting.
  std::optional<std::size_t> ahead_of(const Entry& entry) const;

 private:
  // Those who take their turns as one.
  struct Share {
    std::string name;
    std::list<Share> parts;
    std::deque<Entry> entries;  // of a user: those that wait
    std::size_t waiting = 0;    // these two count the parts' entries, and the paused among them
    std::size_t paused = 0;
    std::chrono::nanoseconds time_used{};
    std::uint64_t last_served = 0;  // or when it came
    std::size_t taken = 0;

    std::int64_t turns() const { return time_used / turn_length; }
    // The lower goes first.
    std::pair<std::int64_t, std::uint64_t> order() const { return {turns(), last_served}; }
  };

  // A priority has the parts accounts and guests, those have addresses, and those users.
  enum Level : std::uint8_t { priority, side, address, user };
  using Path = std::array<Share*, user + 1>;

  // Makes the shares that are missing.
  Path path_of(const Entry& entry);
  // Of the path's user. Null if there is none.
  const Entry* next_entry(const Path& path, const Taker& taker) const;
  std::optional<Path> next_path(const Taker& taker);
  void wait_in_front(const Path& path, const Entry& entry);
  void note_served(const Path& path);
  void remove_waiting(const Path& path, const std::string& id);

  std::array<Share, 3> priorities_;
  std::set<std::string> paused_;
  std::uint64_t events_ = 0;
};

}  // namespace parley::submissions
