// A Program is a solution that is ready to run: a command for each role of its task.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "server/languages/language.hpp"
#include "server/sandbox/run.hpp"
#include "server/sandbox/sandbox.hpp"

namespace parley::languages {

// For a task's own programs, and for precompiling.
inline constexpr sandbox::RunLimits compiler_limits{std::chrono::seconds(60), 2048};
// For all of a solution's compilations together, before its language's factor.
inline constexpr std::chrono::seconds solution_compile_time{10};

struct Program {
  const Language* language = nullptr;            // null if a command does not show it
  std::map<std::string, sandbox::RunSpec> runs;  // by role
  std::string compiler_output;                   // its warnings
  std::set<std::string> staying_roles;           // whose run can play game after game

  // Of a whole program.
  const sandbox::RunSpec& only_run() const { return runs.begin()->second; }
};

using Built = std::variant<Program, CompileError>;

// Compiles in `folder`, which is empty and must outlive the program. Files that each define the
// function of another role become separate programs, and all other files go into each of them.
// `included` are the task's own files, which replace those of the same name, and may start it.
// Fails if the files are no solution in a known language, its compiler is not installed, or a
// grader does not compile. That last message may quote the grader.
protocol::Expected<Built> build(const BuildSpec& spec, std::vector<base::SourceFile> files,
                                const sandbox::Sandbox& sandbox,
                                const std::filesystem::path& folder,
                                const std::vector<base::SourceFile>& included = {});

// The same for files that the task's author wrote, whose names may have folders. Those that are not
// source in this language are only put beside the rest.
protocol::Expected<Built> build_in(const Language& language, const BuildSpec& spec,
                                   std::vector<base::SourceFile> files,
                                   const sandbox::Sandbox& sandbox,
                                   const std::filesystem::path& folder,
                                   const std::vector<base::SourceFile>& included = {});

// Writes the recipe's files into `folder`, and runs its compiler there. Fails if that is missing.
// `cpu_time` and the ending's usage are for all the tries together.
protocol::Expected<sandbox::Ending> compile(
    const Language& language, const Recipe& recipe, const sandbox::Sandbox& sandbox,
    const std::filesystem::path& folder,
    std::chrono::milliseconds cpu_time = compiler_limits.cpu_time);

// Any command, on its standard input and output.
Program command_program(const BuildSpec& spec, const std::vector<std::string>& command);

}  // namespace parley::languages
