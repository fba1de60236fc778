// What the formats of olympiad tasks share: graders, a task's own programs, and starters.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/formats/package.hpp"
#include "server/formats/programs.hpp"
#include "server/formats/statement/handout.hpp"
#include "server/languages/language.hpp"

namespace parley::formats {

// What CMS gives every task: -DEVAL, and room for an output of 1 GiB.
void set_cms_defaults(task::TaskSpec& spec);

// The one role and the id, and the limits unless the coach has set another time. Throws, blaming
// `file`, if they are out of range.
void set_manifest(Package& package, const std::filesystem::path& file, double seconds,
                  double memory_mib);

// A checker, a manager, a generator or a validator, with the headers and the modules that lie
// beside it, such as the task's own testlib.h.
task::Program add_own_program(const Package& package, const std::filesystem::path& source);

// Whether a package's grader in this language is used. PyPy gets Python's when it is judged.
bool has_own_graders(const languages::Language& language);
// What is wrong with a task that has graders only in other languages.
std::string no_usable_grader();

// By CMS's convention, the other units of a grader in Pascal are named like graderlib.pas.
bool is_grader_unit(const std::filesystem::path& file);

// Has each upload built with the grader of its language, and refuses the other languages. A grader
// is STEM.EXT among `files`, by the first of the stems that a language has. The headers and units
// among them go with it, and no other source. `task_name` is what graders call the solution. False,
// with nothing set, if there is no grader at all; throws if they are all in languages that Parley
// lacks.
bool set_graders(Package& package, const std::vector<std::filesystem::path>& files,
                 const Words& stems, const std::string& task_name);

// Makes the handout's kits of files that solvers may have, and of those in the zips among them: the
// starter TASK_NAME.EXT, the headers, and the public grader.EXT or stub.EXT. Call it after
// read_handout() and set_graders().
void set_kits(Package& package, const NamedPaths& public_files, const std::string& task_name);

// The same, of files that a format has read itself.
void set_kits(Package& package, const Sources& public_files, const std::string& task_name);

// The small files in a zip that solvers may have, by their names in it. A zip that cannot be read
// has none, and is noted.
Sources files_in_zip(Package& package, const std::filesystem::path& zip);

// The small ones among files that solvers may have, with those in the zips among them.
Sources small_files_of(Package& package, const NamedPaths& public_files);

// As a shell splits a command, with quotes and backslashes but no expansion. Throws, blaming
// `origin`, if a quote is not closed.
Words command_words(const std::string& command, const std::string& origin);

// With its source, or with the reason why it cannot be judged. What it must get is left to the
// caller.
task::FiledSolution filed_solution(const Package& package, const std::filesystem::path& source);

}  // namespace parley::formats
