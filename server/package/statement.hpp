// A package's title and statement, for people.
#pragma once

#include <string>

#include "server/package/package.hpp"

namespace parley::package {

std::string title_of(const Package& package);

// Markdown, in English if there is that.
std::string default_statement(const Package& package);

}  // namespace parley::package
