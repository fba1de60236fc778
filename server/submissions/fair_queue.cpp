#include "server/submissions/fair_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace parley::submissions {
namespace {

bool is_guests(const FairQueue::Entry& entry) {
  return entry.kind == FairQueue::Kind::guest_practice;
}

std::size_t priority_of(const FairQueue::Entry& entry) {
  return static_cast<std::size_t>(is_guests(entry) ? FairQueue::Kind::practice : entry.kind);
}

// Of its shares, by level.
std::array<std::string, 4> share_names_of(const FairQueue::Entry& entry) {
  if (is_guests(entry)) return {"", "guests", entry.address, entry.user};
  return {"", "accounts", "", entry.user};
}

}  // namespace

FairQueue::Path FairQueue::path_of(const Entry& entry) {
  const auto names = share_names_of(entry);
  Path path{&priorities_.at(priority_of(entry))};
  for (std::size_t level = side; level <= user; ++level) {
    std::list<Share>& parts = path[level - 1]->parts;
    auto part = std::ranges::find(parts, names[level], &Share::name);
    if (part == parts.end()) {
      Share fresh{.name = names[level], .last_served = ++events_};
      // Within a turn, accounts go before guests.
      if (level == side) fresh.last_served = is_guests(entry) ? 1 : 0;
      // A class may have been busy for an hour, and must not wait until a newcomer has had as much.
      if (level != user && !parts.empty())
        fresh.time_used = std::ranges::min_element(parts, {}, &Share::time_used)->time_used;
      part = parts.insert(parts.end(), std::move(fresh));
    }
    path[level] = &*part;
  }
  return path;
}

const FairQueue::Entry* FairQueue::next_entry(const Path& path, const Taker& taker) const {
  const bool may_begin =
      taker.is_elsewhere || path[side]->paused < max_paused || path[address]->paused == 0;
  for (const Entry& entry : path[user]->entries) {
    const bool can_go = paused_.contains(entry.id)
                            ? !taker.is_elsewhere
                            : may_begin && (!taker.fits || taker.fits(entry));
    if (can_go) return &entry;
  }
  return nullptr;
}

std::optional<FairQueue::Path> FairQueue::next_path(const Taker& taker) {
  const auto order_of = [](const Path& path) {
    return std::tuple(path[priority], path[side]->order(), path[address]->order(),
                      path[user]->order());
  };
  std::optional<Path> next;
  const auto consider_users_of = [&](Path path) {
    for (Share& of_user : path[address]->parts) {
      path[user] = &of_user;
      if ((!next || order_of(path) < order_of(*next)) && next_entry(path, taker) != nullptr)
        next = path;
    }
  };
  for (Share& of_priority : priorities_) {
    for (Share& of_side : of_priority.parts) {
      for (Share& of_address : of_side.parts)
        consider_users_of({&of_priority, &of_side, &of_address, nullptr});
    }
  }
  return next;
}

void FairQueue::note_served(const Path& path) {
  path[address]->last_served = path[user]->last_served = ++events_;
}

void FairQueue::remove_waiting(const Path& path, const std::string& id) {
  std::erase_if(path[user]->entries, [&](const Entry& entry) { return entry.id == id; });
  const std::size_t were_paused = paused_.erase(id);
  for (Share* share : path) {
    --share->waiting;
    share->paused -= were_paused;
  }
}

void FairQueue::add(Entry entry) {
  const Path path = path_of(entry);
  for (Share* share : path) ++share->waiting;
  path[user]->entries.push_back(std::move(entry));
}

std::optional<FairQueue::Entry> FairQueue::take(const Taker& taker) {
  const auto path = next_path(taker);
  if (!path) return std::nullopt;
  Entry entry = *next_entry(*path, taker);
  remove_waiting(*path, entry.id);
  note_served(*path);
  ++(*path)[user]->taken;
  return entry;
}

void FairQueue::charge(const Entry& entry, std::chrono::nanoseconds time) {
  const Path path = path_of(entry);
  path[user]->time_used += time;
  path[address]->time_used += time;
  path[side]->time_used += is_guests(entry) ? accounts_weight * time : time;
  // Those who have all the judges that they ask for save up no time.
  for (const Level level : {side, address}) {
    std::list<Share>& parts = path[level - 1]->parts;
    std::chrono::nanoseconds least = path[level]->time_used;
    for (const Share& part : parts) {
      if (part.waiting > 0) least = std::min(least, part.time_used);
    }
    for (Share& part : parts) part.time_used = std::max(part.time_used, least);
  }
}

bool FairQueue::pause_if_another_is_due(const Entry& entry, const Taker& taker) {
  const Path own = path_of(entry);
  const auto next = next_path(taker);
  if (!next || *next == own) return false;
  const auto level = static_cast<std::size_t>(std::ranges::mismatch(own, *next).in1 - own.begin());
  const Share* other = (*next)[level];
  const bool is_due = level == priority ? other < own[level] : other->turns() < own[level]->turns();
  if (!is_due) return false;
  note_served(own);
  // Her own turn is not over, so she goes on before those beside her begin.
  if (level != user) own[user]->last_served = 0;
  wait_in_front(own, entry);
  paused_.insert(entry.id);
  for (Share* share : own) ++share->paused;
  return true;
}

void FairQueue::put_back(const Entry& entry) {
  const Path path = path_of(entry);
  path[user]->last_served = 0;
  wait_in_front(path, entry);
}

void FairQueue::wait_in_front(const Path& path, const Entry& entry) {
  path[user]->entries.push_front(entry);
  --path[user]->taken;
  for (Share* share : path) ++share->waiting;
}

void FairQueue::finish(const Entry& entry) {
  const Path path = path_of(entry);
  if (std::ranges::count(path[user]->entries, entry.id, &Entry::id) > 0) {
    remove_waiting(path, entry.id);
  } else {
    --path[user]->taken;
    note_served(path);
  }
  for (const Level level : {address, side, priority}) {
    path[level]->parts.remove_if([](const Share& part) {
      return part.parts.empty() && part.entries.empty() && part.taken == 0;
    });
  }
}

std::optional<std::size_t> FairQueue::ahead_of(const Entry& entry) const {
  const auto names = share_names_of(entry);
  std::array<const Share*, user + 1> path{&priorities_.at(priority_of(entry))};
  for (std::size_t level = side; level <= user; ++level) {
    const auto part = std::ranges::find(path[level - 1]->parts, names[level], &Share::name);
    if (part == path[level - 1]->parts.end()) return std::nullopt;
    path[level] = &*part;
  }
  const auto& entries = path[user]->entries;
  auto ahead =
      static_cast<std::size_t>(std::ranges::find(entries, entry.id, &Entry::id) - entries.begin());
  if (ahead == entries.size()) return std::nullopt;
  for (const Level level : {user, address, side}) {
    const Share& own = *path[level];
    const std::size_t rounds = ahead;
    for (const Share& other : path[level - 1]->parts) {
      const bool is_before = other.order() < own.order();
      if (&other == &own) continue;
      if (level == side || other.turns() != own.turns()) {
        ahead += is_before ? other.waiting : 0;
      } else {
        ahead += std::min(other.waiting, rounds + (is_before ? 1 : 0));
      }
    }
  }
  for (std::size_t i = 0; i < priority_of(entry); ++i) ahead += priorities_.at(i).waiting;
  return ahead;
}

}  // namespace parley::submissions
