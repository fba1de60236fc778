// How the Contest API of CLICS, version 2026-01, spells identifiers, spans of time and verdicts.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "protocol/json.hpp"
#include "protocol/verdict.hpp"
#include "server/base/clock.hpp"

namespace parley::contest::clics {

// By name.
using Identifiers = std::map<std::string, std::string>;

// A name that is a valid identifier stays. Any other gets a similar one, which no other name has.
Identifiers identifiers_of(const std::set<std::string>& names);

// "1:22:05.034", of a span that is not negative.
std::string relative_time(base::Duration span);

// The ids of the judgement types that solve a task, and that cost nothing.
inline constexpr std::string_view accepted = "AC";
inline constexpr std::string_view compile_error = "CE";
inline constexpr std::string_view judging_error = "JE";

// The id of a judgement type that solves nothing, and costs a penalty.
std::string_view rejection_for(protocol::Verdict verdict);

// All of those, as an array.
protocol::Json judgement_types();

}  // namespace parley::contest::clics
