#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>
#include <sstream>

#include "protocol/json.hpp"
#include "server/languages/diagnosis.hpp"
#include "server/languages/list.hpp"
#include "server/languages/stub_text.hpp"
#include "server/languages/tokens.hpp"

namespace parley::languages {
namespace {

using protocol::Function;
using protocol::Parameter;

constexpr std::string_view python_exchange =
#include "server/languages/stubs/exchange.py.inc"
    ;

constexpr const char* stub_name = ".stub.py";

// Python has no compiler to find a syntax error before the first case does. compile() passes over
// bytes in a comment that Python will refuse when it runs the file.
constexpr const char* syntax_check = R"py(
import sys
sys.tracebacklimit = 0
for name in sys.argv[1:]:
    source = open(name, "rb").read()
    try:
        source.decode()
    except UnicodeDecodeError as failure:
        import re
        if not re.match(rb"([ \t\f]*(#.*)?\r?\n)?[ \t\f]*#.*coding[:=](?![ \t]*(?i:utf))", source):
            line = source.count(b"\n", 0, failure.start) + 1
            sys.exit(f"{name}:{line}: error: unmappable character for encoding UTF-8")
    compile(source, name, "exec")
)py";

// With no source beside it, a traceback has no line of the grader to show.
constexpr const char* grader_compiler = R"py(
import os, py_compile, sys
for path in sys.argv[1:]:
    name = os.path.basename(path)
    py_compile.compile(path, os.path.splitext(name)[0] + ".pyc", name, doraise=True)
)py";

// Python names the place and the error on separate lines.
CompileError explain_syntax_error(const Unit& /*unit*/, const std::string& output) {
  if (contains(output, "error: ")) return {does_not_compile(line_with(output, "error: ")), output};
  const std::string place = line_with(output, "File \"");
  return {does_not_compile(place + (place.empty() ? "" : ": ") + line_with(output, "Error")),
          output};
}

std::string last_line_of(const std::string& output) {
  return output.substr(output.rfind('\n', output.size() - 2) + 1);
}

std::string python_uncaught_error(const std::string& output) {
  if (!contains(output, "Traceback (most recent call last)")) return "";
  return line_with(last_line_of(output), "Error");
}

// Its last traceback is of a MemoryError that it did not raise itself.
bool python_ran_out_of_memory(const sandbox::Ending& ending) {
  const std::string& output = ending.debug_output;
  const std::size_t frame = output.rfind("\n  File \"");
  // Python ends with status 0 if the error ends a thread other than the first.
  const bool has_failed = !ending.is_clean() || contains(output, "Exception in thread");
  if (!has_failed || frame == std::string::npos) return false;
  if (contains(output.substr(frame), "raise MemoryError")) return false;
  // The error is on the first line that is not indented. What runs at exit may print after it.
  std::istringstream lines(output.substr(frame + 1));
  std::string error;
  while (std::getline(lines, error) && error.starts_with(' ')) {
  }
  const std::string type = error.substr(0, error.find(':'));
  return type == "MemoryError" || (type.starts_with("numpy.") && type.ends_with("MemoryError")) ||
         error.starts_with("OSError: [Errno 12]");
}

// A file of nothing but imports, definitions and plain values does nothing when it is run.
bool can_start(const base::SourceFile& file) {
  const std::string name = std::filesystem::path(file.name).stem();
  if (name == "main" || name == "__main__") return true;  // what it imports may do the work
  const std::string_view source = file.text;
  static const std::set<std::string_view> declaring = {"def", "class", "import", "from", "@"};
  bool is_statement = false;
  for (const std::string_view token : tokens_of(source, "#")) {
    const bool starts_line = token.data() == source.data() || *(token.data() - 1) == '\n';
    if (starts_line && token != ")") is_statement = !declaring.contains(token);
    if (is_statement && token == "(") return true;
  }
  return false;
}

bool imports(const base::SourceFile& user, const base::SourceFile& used) {
  const std::string module = std::filesystem::path(used.name).stem();
  const auto tokens = tokens_of(user.text, "#");
  bool is_in_import = false;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const std::string_view before = tokens[i - 1];
    const bool is_mark = tokens[i] == "," || tokens[i] == "." || tokens[i] == "as";
    const bool follows_mark = before == "," || before == "." || before == "as";
    is_in_import =
        before == "import" || before == "from" || (is_in_import && (is_mark || follows_mark));
    if (is_in_import && tokens[i] == module) return true;
  }
  return false;
}

bool defines(std::string_view source, std::string_view function) {
  const auto tokens = tokens_of(source, "#");
  return std::ranges::adjacent_find(tokens, [&](std::string_view first, std::string_view second) {
           return (first == "def" && second == function) || (first == function && second == "=");
         }) != tokens.end();
}

std::string python_signature(const Function& function) {
  return fmt::format("{}({})", function.name, parameter_list(function, &Parameter::name));
}

const char* literal(bool value) { return value ? "True" : "False"; }

std::string python_stub(const Unit& unit) {
  const auto item = [](const Function& function, const auto& spell) {
    return fmt::format("\"{}\": ([{}], {}), ", function.name, parameter_list(function, spell),
                       literal(function.returns_value));
  };
  const auto quoted = [](const Parameter& parameter) { return '"' + parameter.name + '"'; };
  const auto is_array = [](const Parameter& parameter) {
    return literal(parameter.type == protocol::Type::integer_array);
  };
  std::string calls;
  for (const Function& function : judge_functions(unit.spec)) calls += item(function, quoted);
  std::string entries;
  for (const protocol::Role* role : unit.roles) entries += item(role->entry, is_array);
  std::string module = unit.spec.task_id;
  std::ranges::replace(module, '-', '_');
  // A JSON string is also a Python one.
  return fmt::format("{}\n\nmain({}, [\"stub\", \"{}\"], {{{}}}, {{{}}})\n", python_exchange,
                     protocol::dump(unit.files.front().name), module, calls, entries);
}

// One of the names that the grader takes from the solution, if the solution has none of them.
std::string name_missed_by_grader(const Unit& unit) {
  const std::string& module = unit.spec.solution_name;
  const auto tokens = tokens_of(unit.grader.front().text, "#");
  std::vector<std::string_view> wanted;
  for (std::size_t i = 1; i + 2 < tokens.size(); ++i) {
    const bool is_taken = (tokens[i - 1] == "from" && tokens[i + 1] == "import") ||
                          (tokens[i - 1] != "." && tokens[i + 1] == ".");
    const std::string_view name = tokens[i + 2];
    if (tokens[i] == module && is_taken && std::isalpha(static_cast<unsigned char>(name[0])) != 0)
      wanted.push_back(name);
  }
  for (const base::SourceFile& file : unit.files) {
    const auto own = tokens_of(file.text, "#");
    if (std::ranges::find_first_of(own, wanted) != own.end()) return "";
  }
  return wanted.empty() ? "" : std::string(wanted.front());
}

// Gives the file that starts the program.
std::string add_python_grader(const Unit& unit, Recipe& recipe) {
  recipe.compile_grader = {tool(unit.language.compiler), "-I", "-c", grader_compiler};
  for (const base::SourceFile& file : unit.grader)
    recipe.compile_grader.push_back(std::string(grader_folder) + file.name);
  if (const std::string name = name_missed_by_grader(unit); !name.empty())
    recipe.mistake = missing_for_grader(name);
  return std::filesystem::path(unit.grader.front().name).replace_extension(".pyc");
}

Recipe python_recipe(const Unit& unit) {
  const std::string python = tool(unit.language.compiler);
  Recipe result{.files = unit.files, .compile = {python, "-I", "-c", syntax_check}};
  for (const base::SourceFile& file : unit.files) result.compile.push_back(file.name);
  const bool has_stub = unit.spec.form == Form::functions;
  if (has_stub) result.files.push_back({stub_name, python_stub(unit)});
  std::string first = has_stub ? stub_name : unit.files.front().name;
  if (!unit.grader.empty()) first = add_python_grader(unit, result);
  const std::string script = fmt::format("{}/{}", sandbox::folder_mark, first);
  // -E: a PYTHONUNBUFFERED at home must not hide a missing flush.
  result.run = {python, "-B", "-E", "-X", "utf8", script};
  if (has_stub) result.can_stay = [](const std::filesystem::path& /*folder*/) { return true; };
  return result;
}

constexpr const char* python_starter =
    "# Before you read a reply, flush your line: print(..., flush=True).\n"
    "# Your solution goes here.\n";

std::string python_function_starter(const BuildSpec& spec) {
  std::string text = "# The judge's functions need no import.\n";
  for (const protocol::Role& role : spec.roles) {
    text += fmt::format("\n\n{}def {}:\n    # Your solution goes here.\n    {}\n",
                        role_comment(role, "#", python_signature), python_signature(role.entry),
                        role.entry.returns_value ? "return 0" : "pass");
  }
  return text;
}

}  // namespace

Language python_language() {
  return {.id = "python",
          .title = "Python",
          .extensions = {".py", ".py3", ".python3"},
          .compiler = "python3",
          .package = "python3",
          .cpu_time_factor = 3,
          .extra_memory_mib = 32,
          .start_time = std::chrono::milliseconds(25),
          .flush = "print(..., flush=True)",
          .main_files = {"__main__", "main"},
          .explain_compile_failure = explain_syntax_error,
          .uncaught_error = python_uncaught_error,
          .ran_out_of_memory = python_ran_out_of_memory,
          .defines = defines,
          .can_start = can_start,
          .uses = imports,
          .signature = [](const Function& function) { return "def " + python_signature(function); },
          .recipe = python_recipe,
          .starter = {"solution.py", python_starter},
          .function_starter = python_function_starter};
}

}  // namespace parley::languages
