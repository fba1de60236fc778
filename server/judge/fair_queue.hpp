// A FairQueue gives out waiting jobs so that users take turns: next is the oldest job of the user
// who was served longest ago. However much one user sends, another waits for one job of theirs,
// not for all. It does no locking.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace parley::judge {

class FairQueue {
 public:
  // All entries of one kind go before those of the next. Guests can take any number of names.
  enum class Kind : std::uint8_t { ranked, practice, guest_practice };

  struct Entry {
    std::string id;
    std::string user;
    Kind kind = Kind::practice;
  };

  void add(Entry entry);
  // The entry counts as its user's until it is finished.
  std::optional<Entry> take();
  void finish(const Entry& entry);

  bool has_waiting() const { return waiting_ > 0; }
  // Those that wait and those that have been taken.
  std::size_t size() const { return waiting_ + taken_; }
  // How many waiting entries would be taken before this one. Empty if it is not waiting.
  std::optional<std::size_t> ahead_of(const Entry& entry) const;

 private:
  struct Lane {
    std::deque<std::string> ids;
    std::size_t taken = 0;
    std::uint64_t turn = 0;  // when it came or was last served
  };

  // By kind and user.
  std::map<std::pair<Kind, std::string>, Lane> lanes_;
  std::size_t waiting_ = 0;
  std::size_t taken_ = 0;
  std::uint64_t clock_ = 0;
};

}  // namespace parley::judge
