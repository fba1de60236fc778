#include "server/accounts/groups.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/text.hpp"

namespace parley::accounts {
namespace {

constexpr std::size_t max_group_characters = 40;
constexpr std::size_t max_groups_of_an_account = 20;

}  // namespace

Expected<> check_group(std::string_view group) {
  if (check_name(group) && !plain_words(group).empty() &&
      protocol::count_characters(group) <= max_group_characters &&
      group.find(',') == std::string_view::npos)
    return {};
  return Error{
      code::bad_message,
      fmt::format("the group \"{}\" must have a letter or a digit, no comma, and at most "
                  "{} characters, as \"4a\" does",
                  protocol::printable(protocol::shorten(group, 60)), max_group_characters)};
}

bool is_member(const Account& account, std::string_view group) {
  return std::ranges::count(account.groups, group_key(group), group_key) > 0;
}

Groups::Groups(const std::vector<Account>& accounts) {
  for (const Account& account : accounts) {
    for (const std::string& name : account.groups) {
      Group& group = by_key_.try_emplace(group_key(name), Group{name}).first->second;
      if (account.state != store::AccountState::removed) group.members.push_back(account);
    }
  }
}

Expected<std::vector<Account>> Groups::members_of(std::string_view group) const {
  const auto found = by_key_.find(group_key(group));
  if (found != by_key_.end() && !found->second.members.empty()) return found->second.members;
  std::vector<std::string> names;
  for (const auto& [key, each] : by_key_) {
    if (!each.members.empty()) names.push_back(each.name);
  }
  return Error{code::not_found,
               fmt::format("nobody is in the group \"{}\"; {}{}", protocol::shorten(group, 60),
                           names.empty() ? "there are no groups yet" : "the groups are ",
                           fmt::join(names, ", "))};
}

std::string Groups::spelling_of(std::string_view group) {
  return by_key_.try_emplace(group_key(group), Group{with_tidy_spaces(group)}).first->second.name;
}

Expected<std::vector<std::string>> Groups::spell(const std::vector<std::string>& groups) {
  std::vector<std::string> spelled;
  for (const std::string& group : groups) {
    if (key_of(group).empty()) continue;
    if (const auto good = check_group(group); !good) return good.error();
    const std::string spelling = spelling_of(group);
    if (std::ranges::count(spelled, spelling) == 0) spelled.push_back(spelling);
    if (spelled.size() > max_groups_of_an_account) {
      return Error{code::limit,
                   fmt::format("an account may be in {} groups", max_groups_of_an_account)};
    }
  }
  return spelled;
}

}  // namespace parley::accounts
