// What a contest says of languages: which ones a ranked upload may be in, and how much time each
// gets. The server does not see what plays remotely, so both are of uploads alone.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/base/source.hpp"
#include "server/contest/contest.hpp"

namespace parley::contest {

// Fails with `forbidden` if the source is in a language that the contest leaves out.
Expected<> check_language(const Definition& definition,
                          const std::vector<base::SourceFile>& source);

// Empty if the contest sets none for the language of this source.
std::optional<double> time_factor_of(const Definition& definition,
                                     const std::vector<base::SourceFile>& source);

// A sentence on each language that the contest lists and this machine lacks.
std::vector<std::string> missing_languages(const Definition& definition);

}  // namespace parley::contest
