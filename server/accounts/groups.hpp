// Groups, such as classes. A group is there for as long as somebody is in it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/accounts/accounts.hpp"

namespace parley::accounts {

// Fails with `bad_message`, and says what the rule is.
Expected<> check_group(std::string_view group);

bool is_member(const Account& account, std::string_view group);

class Groups {
 public:
  explicit Groups(const std::vector<Account>& accounts);

  // Without the removed. Fails with `not_found` if there are none, and lists the groups.
  Expected<std::vector<Account>> members_of(std::string_view group) const;
  // As it was first written, even if that is now.
  std::string spelling_of(std::string_view group);
  // The same for one account's, which are checked. Blank ones and repeats are left out.
  Expected<std::vector<std::string>> spell(const std::vector<std::string>& groups);

 private:
  struct Group {
    std::string name;
    std::vector<Account> members;
  };

  std::map<std::string, Group> by_key_;
};

}  // namespace parley::accounts
