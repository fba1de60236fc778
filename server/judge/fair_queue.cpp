#include "server/judge/fair_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace parley::judge {
namespace {

std::pair<FairQueue::Kind, std::string> lane_of(const FairQueue::Entry& entry) {
  return {entry.kind, entry.user};
}

}  // namespace

void FairQueue::add(Entry entry) {
  const auto [lane, is_new] = lanes_.try_emplace(lane_of(entry));
  if (is_new) lane->second.turn = ++clock_;
  lane->second.ids.push_back(std::move(entry.id));
  ++waiting_;
}

std::optional<FairQueue::Entry> FairQueue::take() {
  if (!has_waiting()) return std::nullopt;
  auto& [key, lane] = *std::ranges::min_element(lanes_, {}, [](const auto& item) {
    return std::tuple(item.second.ids.empty(), item.first.first, item.second.turn);
  });
  Entry entry{std::move(lane.ids.front()), key.second, key.first};
  lane.ids.pop_front();
  lane.turn = ++clock_;
  ++lane.taken;
  ++taken_;
  --waiting_;
  return entry;
}

void FairQueue::finish(const Entry& entry) {
  Lane& lane = lanes_.at(lane_of(entry));
  --taken_;
  lane.turn = ++clock_;
  if (--lane.taken == 0 && lane.ids.empty()) lanes_.erase(lane_of(entry));
}

std::optional<std::size_t> FairQueue::ahead_of(const Entry& entry) const {
  const auto found = lanes_.find(lane_of(entry));
  if (found == lanes_.end()) return std::nullopt;
  const Lane& own = found->second;
  const auto rounds =
      static_cast<std::size_t>(std::ranges::find(own.ids, entry.id) - own.ids.begin());
  if (rounds == own.ids.size()) return std::nullopt;
  std::size_t ahead = 0;
  for (const auto& [key, lane] : lanes_) {
    if (key.first < entry.kind) ahead += lane.ids.size();
    if (key.first == entry.kind)
      ahead += std::min(lane.ids.size(), rounds + (lane.turn < own.turn ? 1 : 0));
  }
  return ahead;
}

}  // namespace parley::judge
