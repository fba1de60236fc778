// One student's progress through a season, contest by contest.
#pragma once

#include <string_view>

#include "server/season/season.hpp"

namespace parley::season {

// The schema's `season_student`. She herself also gets her own points of contests whose standings
// are frozen or withheld. Fails with `not_found` if she is in none that the audience may see.
Expected<Json> student_json(const Audience& audience, std::string_view name,
                            std::string_view username);

}  // namespace parley::season
