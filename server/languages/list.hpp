// Every language: four in C++, those of this folder's TOML files, and those of the operator's.
#pragma once

#include <vector>

#include "server/languages/language.hpp"

namespace parley::languages {

Language cpp_language();
Language c_language();
Language python_language();
Language java_language();

// In the order in which users see them. Throws if a file is bad.
std::vector<Language> make_languages();

}  // namespace parley::languages
