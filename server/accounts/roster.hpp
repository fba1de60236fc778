// A class list, as a spreadsheet saves it or a coach types it. docs/coaches.md has the format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "server/accounts/names.hpp"

namespace parley::accounts {

inline constexpr std::size_t max_roster_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t max_roster_people = 2000;

// One of the username and the name may be empty.
struct Person {
  std::string username;
  std::string name;
  int line = 0;
  std::vector<std::string> groups;
};

using Roster = std::vector<Person>;

Expected<> check_person(const Person& person);

// Everyone in it passes check_person, and no two have one username.
Expected<Roster> read_roster(std::string_view bytes);

}  // namespace parley::accounts
