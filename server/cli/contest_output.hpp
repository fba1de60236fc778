// What `parley-server contest` prints, as a table or as JSON.
#pragma once

#include <string>

#include "server/contest/views.hpp"

namespace parley::cli {

void print_contests(const contest::Audience& audience, const task::Catalog& catalog, bool archived,
                    bool as_json);
void print_clocks(const contest::View& view, bool as_json);
void print_standings(const contest::View& view, bool as_json);
void print_questions(const contest::View& view, bool as_json);
void print_acts(const contest::View& view, bool as_json);

// Lines on what an organiser must know before trusting the standings.
std::string caveats(const contest::View& view);

}  // namespace parley::cli
