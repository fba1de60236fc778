// A Language is all that is particular to one language of solutions. Each has one file, in TOML or
// in C++. Stubs and starters are generated, so a new task needs none written.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/manifest.hpp"
#include "server/base/source.hpp"
#include "server/sandbox/run.hpp"

namespace parley::languages {

enum class Form : std::uint8_t {
  functions,      // it defines the roles' functions, and a stub is added
  line_protocol,  // it has its own main, and plays the roles over the line protocol
  whole_program,  // it has its own main, and reads and writes text of the task's own
};

// What is asked of a program. A whole program, such as a validator, needs only the limits.
struct BuildSpec {
  sandbox::RunLimits limits;
  Form form = Form::whole_program;
  std::vector<protocol::Role> roles = {protocol::Role{}};
  std::string task_id;  // which names the stub's header or module
  // If the task's included source is a grader: what that calls the solution's file, without its
  // extension. The grader starts the program, and the solution cannot get at its source.
  std::string solution_name;
  std::vector<std::string> compiler_flags;
  bool is_the_tasks_own = false;  // such as a checker, which may take longer to compile
};

// Of a solution. `style` counts only if the task has functions.
BuildSpec spec_for(const protocol::Manifest& task, base::Style style = base::Style::functions);

struct Language;

// The source of one program. A solution with a file for each role has several.
struct Unit {
  const Language& language;
  const BuildSpec& spec;
  std::vector<const protocol::Role*> roles;
  std::vector<base::SourceFile> files;  // the first has the roles' functions, or main
  // If there is one, its first file has main. It lies in grader_folder while it is compiled.
  std::vector<base::SourceFile> grader;
};

inline constexpr std::string_view grader_folder = ".grader/";
inline constexpr const char* support_object = ".support.o";

struct CompileError {
  std::string message;  // one plain sentence on the first error
  std::string compiler_output;
  bool is_certain = true;  // else the compiler was cut short, and may not be the next time
};

// A compilation that fails and says `complaint` is tried again, with `flag` too.
struct Remedy {
  std::string_view complaint;
  std::string flag;
};

// How to turn a unit into a program, in a folder of its own.
struct Recipe {
  std::vector<base::SourceFile> files;  // to write there first; these names may have folders
  // It runs before those are written, and then the grader's source is removed. If there is none,
  // that is removed after `compile`.
  std::vector<std::string> compile_grader;
  // Parley's own source, and the command that makes support_object of it, away from the solution.
  std::vector<base::SourceFile> support;
  std::vector<std::string> compile_support;
  std::vector<std::string> compile;
  std::string mistake;  // that no compiler would find; it is told if the source compiles
  std::vector<Remedy> remedies;
  std::vector<std::string> run;  // see folder_mark; empty if the source has no main
  std::string executable;        // the name of the compiled program, if it is machine code
  // Asked once the folder is built: whether its stub can play game after game, as resident.hpp
  // says. May be null.
  std::function<bool(const std::filesystem::path& folder)> can_stay;
};

struct Language {
  std::string id;
  std::string title;
  std::vector<std::string> extensions;
  std::string exact_extension;  // one more, which is its own only in this letter case
  std::vector<std::string> header_extensions;
  std::string like;      // the id of a language whose files it takes too, as PyPy takes Python's
  std::string compiler;  // the program that must be installed: a name for tool(), or a path
  std::string package;   // Debian's, which has it; empty if there is none
  std::string install;   // what to do to get it, if that is not to install `package`
  sandbox::Toolchain toolchain;
  int cpu_time_factor = 1;  // the allowance, over the task's limits
  int extra_memory_mib = 0;
  int compile_time_factor = 1;  // over the usual limit of a compilation
  // The CPU time of a mere start. Of a solution's many processes, only one is charged for it.
  std::chrono::milliseconds start_time{3};
  bool takes_graders = true;  // whether its recipe can build a Unit that has a grader
  std::string flush;          // how to flush standard output
  std::string main;           // how a whole program declares where it starts
  std::string line_comment = "//";
  // The names of a file that is meant to start a program, the likeliest first.
  std::vector<std::string> main_files = {"main"};

  std::function<CompileError(const Unit& unit, const std::string& output)> explain_compile_failure;
  // The line of a failed program's debug output that names the cause, or nothing. May be null.
  std::function<std::string(const std::string& output)> uncaught_error;
  // Whether a program that broke no limit failed because it was refused memory.
  std::function<bool(const sandbox::Ending& ending)> ran_out_of_memory;
  std::function<bool(std::string_view source, std::string_view function)> defines;
  // Whether a whole program could start in this file.
  std::function<bool(const base::SourceFile& file)> can_start;
  // Whether one file needs the other by name. Null where a linker joins them.
  std::function<bool(const base::SourceFile& user, const base::SourceFile& used)> uses;
  std::function<std::string(const protocol::Function& function)> signature;
  std::function<Recipe(const Unit& unit)> recipe;
  // A header that takes most of a compilation, and the command that precompiles it into the
  // working folder, if the language has one.
  std::string slow_header;
  std::function<Recipe()> precompile;
  // The starter of a whole program, and the text that it has for a task with functions.
  base::SourceFile starter;
  std::function<std::string(const BuildSpec& spec)> function_starter;
};

// All that are known, whether or not they are installed. Throws if a language's file is bad.
std::span<const Language> languages();
std::vector<sandbox::Toolchain> toolchains();

// Whether its compiler is on this machine now, where a sandbox shows it.
bool is_installed(const Language& language);

// A sentence with no full stop: "Install Debian's package gcc".
std::string how_to_install(const Language& language);

// A solution that compiles and does nothing useful.
base::SourceFile starter_for(const Language& language, const protocol::Manifest& task);

// For a person to read: "C++ (.cpp), C (.c), ...".
std::string known_languages();

// By its id, its title or an extension, in any letter case: cpp, C++, py. Fails with `bad_source`.
protocol::Expected<const Language*> language_named(std::string_view name);

// Null if the file's extension is no language's.
const Language* language_of_file(std::string_view name);

// Whether the language compiles a file of this name: its own, or of the language that it is like.
bool is_source_in(const Language& language, std::string_view name);

// Where two languages take the same files, a user's choice is kept as the files' ending, so a.py in
// PyPy becomes a.pypy. Fails with `bad_source` if the files are not of the language so named.
protocol::Expected<std::vector<base::SourceFile>> in_language(std::vector<base::SourceFile> files,
                                                              std::string_view name);

// The one language of all the files, headers aside. Fails with `bad_source`.
protocol::Expected<const Language*> language_of(const std::vector<base::SourceFile>& files);

// The system's copy of a compiler or an interpreter if there is one, which is also the one that
// a sandbox shows. Else the bare name, for PATH to find. A path stays as it is.
std::string tool(std::string_view name);

}  // namespace parley::languages
