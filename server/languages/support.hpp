// What Parley links into a program is the same for many, so each kind is compiled only once.
#pragma once

#include <filesystem>

#include "server/languages/language.hpp"

namespace parley::languages {

// Puts the recipe's support_object into `folder`, which exists. If that does not compile, the
// ending says why. Fails as compile() does. Any thread may call it.
protocol::Expected<sandbox::Ending> add_support(const Language& language, const Recipe& recipe,
                                                const sandbox::Sandbox& sandbox,
                                                const std::filesystem::path& folder);

}  // namespace parley::languages
