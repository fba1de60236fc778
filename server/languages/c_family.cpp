// C and C++. One stub serves both.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "server/base/random.hpp"
#include "server/languages/diagnosis.hpp"
#include "server/languages/list.hpp"
#include "server/languages/stub_text.hpp"
#include "server/languages/tokens.hpp"

namespace parley::languages {
namespace {

using protocol::Function;
using protocol::Parameter;

constexpr std::string_view c_exchange =
#include "server/languages/stubs/exchange.h.inc"
    ;

constexpr std::string_view c_runtime =
#include "server/languages/stubs/allocation.h.inc"
#include "server/languages/stubs/reopen.h.inc"
#include "server/languages/stubs/stack.h.inc"
    ;

constexpr std::string_view refusal = "[the program asked for memory here, and was refused]";

// A program may get over a refusal. Of the ways to fail later, only SIGFPE is surely unrelated.
bool c_ran_out_of_memory(const sandbox::Ending& ending) {
  return !ending.is_clean() && ending.signal != SIGFPE && contains(ending.debug_output, refusal);
}

bool has_main(const base::SourceFile& file) { return defines_with_braces(file.text, "main"); }

constexpr std::string_view grader_object = ".grader-";  // how its name begins

// The first function that the linker misses in the grader, or nothing.
std::string wanted_by_grader(const std::string& output) {
  constexpr std::string_view mark = "undefined reference to `";
  std::istringstream lines(output);
  bool is_in_grader = false;
  for (std::string line; std::getline(lines, line);) {
    if (contains(line, ".o: in function") || contains(line, ".o:("))
      is_in_grader = contains(line, grader_object);
    const std::size_t at = line.find(mark);
    if (at == std::string::npos || !is_in_grader) continue;
    const std::string rest = line.substr(at + mark.size());
    const std::string name = rest.substr(0, rest.rfind('\''));
    // A standard container's full name helps nobody.
    return contains(name, "std::") ? name.substr(0, name.find_first_of("([")) + "(...)" : name;
  }
  return "";
}

CompileError explain_gcc_failure(const Unit& unit, const std::string& output) {
  // The sandbox's /tmp has the size of that limit. Any other lack of space is the disk's.
  if (contains(output, "File size limit exceeded") ||
      contains(line_with(output, "No space left on device"), "/tmp/cc")) {
    // Without the output, in which GCC calls this an error of its own and asks for a report.
    return {fmt::format(
        "the compiled program would be larger than the limit of {} MiB: a global array with "
        "initial values, even just `= {{1}}`, is stored whole in it; declare the array without "
        "them, and fill it as the program runs",
        sandbox::max_build_bytes >> 20U)};
  }
  const std::string undefined = line_with(output, "undefined reference to");
  for (const protocol::Role* role : unit.roles) {
    const std::string name = '`' + role->entry.name;
    if (unit.spec.form == Form::functions &&
        (contains(undefined, name + '(') || contains(undefined, name + '\''))) {
      return {missing_function(unit.language, role->entry), output};
    }
  }
  if (!unit.grader.empty()) {
    if (contains(output, "multiple definition of `main'")) {
      return {
          "the source has a main, but the task's grader brings its own; remove yours, and "
          "write only the functions that the statement names",
          output};
    }
    if (const std::string wanted = wanted_by_grader(output); !wanted.empty())
      return {missing_for_grader(wanted), output};
  }
  if (contains(undefined, "`main'")) return {missing_main(unit.language, unit.spec.form), output};
  if (contains(output, "multiple definition of `main'")) {
    return {"the program has more than one main; keep one, or none if the task brings its own",
            output};
  }
  for (const char* mark : {"error: ", "undefined reference", "multiple definition", "Error"}) {
    const std::string line = line_with(output, mark);
    if (!line.empty() && !line.starts_with("collect2")) return {does_not_compile(line), output};
  }
  return {does_not_compile(""), output};
}

struct Dialect {
  const char* compiler;
  const char* name;  // for -x
  const char* standard;
};

constexpr Dialect cpp_dialect{"g++", "c++", "-std=gnu++20"};
constexpr Dialect c_dialect{"gcc", "c", "-std=gnu17"};

std::string declarations(const std::vector<Function>& functions) {
  std::string text;
  for (const Function& function : functions) text += signature(function) + ";\n";
  return text;
}

std::string judge_definition(const Function& function) {
  std::string format = function.name;
  std::string values;
  for (const Parameter& parameter : function.parameters) {
    format += " %d";
    values += ", " + parameter.name;
  }
  // The weak one with C linkage is for C, and for C++ that declares it so.
  return fmt::format(
      "PARLEY_DEFINE({}, {{\n  fprintf(parley_out, \"{}\"{});\n  parley_end_line();\n{}}})\n",
      signature(function), format, values,
      function.returns_value ? "  return parley_int();\n" : "");
}

std::string invocation(const Function& entry) {
  std::string text = fmt::format("  if (strcmp(parley_name, \"{}\") == 0) {{\n", entry.name);
  for (const Parameter& parameter : entry.parameters) {
    text += parameter.type == protocol::Type::integer
                ? fmt::format("    int {} = parley_int();\n", parameter.name)
                : fmt::format("    int* {} = parley_array();\n", parameter.name);
  }
  const std::string call =
      fmt::format("{}({})", entry.name, parameter_list(entry, &Parameter::name));
  text += entry.returns_value ? fmt::format("    fprintf(parley_out, \"return %d\", {});\n", call)
                              : fmt::format("    {};\n    fputs(\"return\", parley_out);\n", call);
  return text + "  }\n";
}

// The linker starts the program at __wrap_main, so a main of the solution's own is left alone.
std::string c_stub(const Unit& unit) {
  std::string definitions;
  std::string invocations;
  for (const Function& function : judge_functions(unit.spec)) {
    definitions += judge_definition(function);
  }
  for (const protocol::Role* role : unit.roles) {
    definitions += signature(role->entry) + ";\n";
    invocations += invocation(role->entry);
  }
  return fmt::format(R"({}
#ifdef __cplusplus
#define PARLEY_C extern "C"
#define PARLEY_DEFINE(head, ...) head __VA_ARGS__ \
  namespace parley_c {{ extern "C" __attribute__((weak)) head __VA_ARGS__ }}
#else
#define PARLEY_C
#define PARLEY_DEFINE(head, ...) __attribute__((weak)) head __VA_ARGS__
#endif
{}
PARLEY_C int __wrap_main(void) {{
  char parley_name[128];
  if (fscanf(parley_in, "%127s", parley_name) != 1) return 0;
{}  parley_end_line();
  return 0;
}}
)",
                     c_exchange, definitions, invocations);
}

std::vector<std::string> header_names(const std::string& task_id) {
  std::string with_underscores = task_id;
  std::ranges::replace(with_underscores, '-', '_');
  return {"stub.h", "grader.h", task_id + ".h", with_underscores + ".h"};
}

std::vector<std::string> compiler_command(const Dialect& dialect, const char* input_kind) {
  return {tool(dialect.compiler), dialect.standard, "-O2", "-pipe",   "-pthread", "-DEVAL",
          "-DONLINE_JUDGE",       "-fmax-errors=5", "-x",  input_kind};
}

// g++ looks for HEADER.gch in each folder of its include path, and takes it if the flags agree.
Recipe precompile_cpp() {
  Recipe recipe{.compile = compiler_command(cpp_dialect, "c++-header")};
  recipe.compile.emplace_back("-c");
  for (const std::string header : {"bits/stdc++.h", "iostream"}) {
    recipe.files.push_back(
        {header, fmt::format("#include <{}>\n#define PARLEY_PRECOMPILED\n", header)});
    recipe.compile.push_back(header);
  }
  return recipe;
}

// The grader becomes an object before any of the solution is there. That has a name which no
// #include can guess.
void add_grader(const Unit& unit, Recipe& recipe) {
  const std::string object = fmt::format("{}{}.o", grader_object, base::fresh_id());
  recipe.compile_grader = recipe.compile;
  for (const base::SourceFile& file : unit.grader) {
    recipe.compile_grader.push_back(std::string(grader_folder) + file.name);
    // At home, some include the public grader in their source.
    recipe.files.push_back({file.name, ""});
  }
  recipe.compile_grader.insert(recipe.compile_grader.end(),
                               {"-iquote", ".", "-w", "-r", "-nostdlib", "-o", object});
  recipe.compile.insert(recipe.compile.end() - 2, object);  // before -x
}

void add_support_source(const Unit& unit, Recipe& recipe) {
  if (unit.spec.form == Form::functions) recipe.support.push_back({"stub", c_stub(unit)});
  recipe.support.push_back(
      {"runtime", fmt::format("#define _GNU_SOURCE 1\n#define PARLEY_REFUSAL \"{}\\n\"\n{}",
                              refusal, c_runtime)});
  std::vector<std::string>& command = recipe.compile_support = recipe.compile;
  for (const base::SourceFile& file : recipe.support) command.push_back(file.name);
  command.insert(command.end(), {"-r", "-nostdlib", "-o", support_object});
}

// For a program that is started hundreds of times: linking takes longer, and each start less.
void link_statically(Recipe& recipe) {
  recipe.compile_support.emplace_back("-DPARLEY_STATIC");
  recipe.compile.insert(recipe.compile.end(), {"-static-pie", "-Wl,--wrap=malloc,--wrap=realloc"});
  // The static libraries may be missing, or have a name that the source has too. This undoes it.
  recipe.remedies.push_back({"ld returned", "-pie"});
}

Recipe recipe_in(const Dialect& dialect, const Unit& unit) {
  Recipe recipe{.files = unit.files,
                .compile = compiler_command(dialect, dialect.name),
                // Not every judge takes the name EVAL, so a program may have its own use for it.
                .remedies = {{"<command-line>", "-UEVAL"}},
                .run = {fmt::format("{}/.program", sandbox::folder_mark)},
                .executable = ".program"};
  const std::vector<std::string>& flags = unit.spec.compiler_flags;
  recipe.compile.insert(recipe.compile.end() - 2, flags.begin(), flags.end());
  add_support_source(unit, recipe);
  if (!unit.grader.empty()) add_grader(unit, recipe);
  if (unit.spec.roles.size() > 1) link_statically(recipe);
#ifdef __x86_64__
  // For more than 2 GiB of globals, which cost nothing until they are used.
  recipe.remedies.push_back({"relocation truncated to fit", "-mcmodel=medium"});
#endif
  for (const base::SourceFile& file : unit.files) {
    // With "./", no name can pass for a flag.
    recipe.compile.push_back("./" + file.name);
  }
  if (unit.spec.form == Form::functions) {
    for (const std::string& name : header_names(unit.spec.task_id)) {
      recipe.files.push_back({".stub/" + name, declarations(judge_functions(unit.spec))});
    }
    recipe.compile.insert(recipe.compile.end(), {"-I.stub", "-Wl,--wrap=main"});
  }
  recipe.compile.insert(recipe.compile.end(), {"-x", "none", support_object, "-Wl,--wrap=freopen",
                                               "-lm", "-o", ".program"});
  return recipe;
}

std::string c_starter(std::string_view header, std::string_view flush) {
  return fmt::format(
      "#include <{}>\n\n// Before you read a reply, end your line and flush it: {}.\n"
      "int main() {{\n  // Your solution goes here.\n  return 0;\n}}\n",
      header, flush);
}

std::string c_function_starter(const BuildSpec& spec) {
  std::string text = "// The judge's functions.\n" + declarations(judge_functions(spec));
  for (const protocol::Role& role : spec.roles) {
    text += fmt::format("\n{}{} {{\n  // Your solution goes here.\n{}}}\n",
                        role_comment(role, "//", protocol::signature), signature(role.entry),
                        role.entry.returns_value ? "  return 0;\n" : "");
  }
  return text;
}

Language with_shared_rules(Language language) {
  language.main = "int main()";
  language.explain_compile_failure = explain_gcc_failure;
  language.ran_out_of_memory = c_ran_out_of_memory;
  language.defines = defines_with_braces;
  language.can_start = has_main;
  language.signature = protocol::signature;
  language.function_starter = c_function_starter;
  return language;
}

}  // namespace

Language cpp_language() {
  return with_shared_rules(
      {.id = "cpp",
       .title = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++"},
       .exact_extension = ".C",
       .header_extensions = {".h", ".hpp", ".hh", ".hxx"},
       .compiler = cpp_dialect.compiler,
       .package = "g++",
       .toolchain = {.environment = {fmt::format("CPLUS_INCLUDE_PATH={}",
                                                 sandbox::precompiled_path)}},
       .flush = "std::cout << std::flush, std::endl or fflush(stdout)",
       .recipe = [](const Unit& unit) { return recipe_in(cpp_dialect, unit); },
       .slow_header = "bits/stdc++.h",
       .precompile = precompile_cpp,
       .starter = {"solution.cpp", c_starter("iostream", "std::cout << std::endl")}});
}

Language c_language() {
  return with_shared_rules({.id = "c",
                            .title = "C",
                            .extensions = {".c"},
                            .header_extensions = {".h"},
                            .compiler = c_dialect.compiler,
                            .package = "gcc",
                            .flush = "fflush(stdout)",
                            .recipe = [](const Unit& unit) { return recipe_in(c_dialect, unit); },
                            .starter = {"solution.c", c_starter("stdio.h", "fflush(stdout)")}});
}

}  // namespace parley::languages
