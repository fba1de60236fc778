// People's names and usernames, in any script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/expected.hpp"

namespace parley::accounts {

using protocol::Error;
using protocol::Expected;
namespace code = protocol::code;

// Without outer spaces, and with one plain space for each run of them inside.
std::string with_tidy_spaces(std::string_view text);

// Two usernames or names are the same if their keys are. A key ignores letter case, spacing,
// invisible characters and the way in which an accent is encoded.
std::string key_of(std::string_view name);

// The same for groups. It also ignores spaces and . - _ /, so "4.a" is "4A", but "1.1" is not "11".
std::string group_key(std::string_view group);

// The runs of letters and digits in its key, without their accents.
std::vector<std::string> plain_words(std::string_view text);

// These fail with `bad_message`, and say what the rule is.
Expected<> check_username(std::string_view username);
Expected<> check_name(std::string_view name);

// A good username in ASCII, which may be taken: "ana.kovac" for "Ana Kovač".
std::string username_from(std::string_view name);

}  // namespace parley::accounts
