// What the languages of the Java virtual machine share: its flags, its stub, and its failures.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/languages/language.hpp"

namespace parley::languages {

// As tool(), for a program of the JDK.
std::string java_tool(std::string_view name);
sandbox::Toolchain java_toolchain();

std::string java_signature(const protocol::Function& function);
bool java_ran_out_of_memory(const sandbox::Ending& ending);

// Makes `recipe` run what it compiles into .classes. `classes` are those in which a role's function
// may be, or else the one with main. For functions, it adds the stub's Java files in .stub/. They
// must be compiled so that no class of the solution can replace one of theirs.
void run_on_jvm(Recipe& recipe, const Unit& unit, const std::vector<std::string>& classes,
                const std::vector<std::string>& more_class_path = {});

}  // namespace parley::languages
