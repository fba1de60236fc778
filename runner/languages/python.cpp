#include <fmt/format.h>

#include <algorithm>

#include "protocol/json.hpp"
#include "runner/languages/rows.hpp"
#include "runner/launcher.hpp"

namespace parley::runner {
namespace {

using protocol::Function;
using protocol::Parameter;

constexpr std::string_view exchange =
#include "runner/stubs/exchange.py.inc"
    ;

constexpr const char* stub_name = ".stub.py";

// Python has no compiler to find a syntax error before the first case does.
constexpr const char* syntax_check = R"(
import sys
sys.tracebacklimit = 0
for name in sys.argv[1:]:
    compile(open(name, "rb").read(), name, "exec")
)";

bool defines(std::string_view source, std::string_view function) {
  const auto tokens = tokens_of(source, "#");
  return std::ranges::adjacent_find(tokens, [&](std::string_view first, std::string_view second) {
           return (first == "def" && second == function) || (first == function && second == "=");
         }) != tokens.end();
}

std::string python_signature(const Function& function) {
  return fmt::format("{}({})", function.name, parameter_names(function));
}

std::string_view literal(bool value) { return value ? "True" : "False"; }

std::string stub(const Unit& unit) {
  std::string calls;
  for (const Function& function : judge_functions(unit.task)) {
    const auto quoted = [](const Parameter& parameter) { return '"' + parameter.name + '"'; };
    calls += fmt::format("\"{}\": ([{}], {}), ", function.name, parameter_list(function, quoted),
                         literal(function.returns_value));
  }
  std::string entries;
  for (const protocol::Role* role : unit.roles) {
    const auto is_array = [](const Parameter& parameter) {
      return std::string(literal(parameter.type == protocol::Type::integer_array));
    };
    entries +=
        fmt::format("\"{}\": ([{}], {}), ", role->entry.name, parameter_list(role->entry, is_array),
                    literal(role->entry.returns_value));
  }
  std::string module = unit.task.id;
  std::ranges::replace(module, '-', '_');
  // A JSON string is also a Python one.
  return fmt::format("{}\n\nmain({}, [\"stub\", \"{}\"], {{{}}}, {{{}}})\n", exchange,
                     protocol::dump(unit.files.front().name), module, calls, entries);
}

Recipe recipe(const Unit& unit) {
  const std::string python = tool("python3");
  Recipe result{.files = unit.files, .compile = {python, "-I", "-c", syntax_check}};
  for (const SourceFile& file : unit.files) result.compile.push_back(file.name);
  const bool has_stub = unit.style == Style::functions;
  if (has_stub) result.files.push_back({stub_name, stub(unit)});
  // -E: a PYTHONUNBUFFERED at home must not hide a missing flush.
  result.run = {
      python, "-B",
      "-E",   "-X",
      "utf8", fmt::format("{}/{}", folder_mark, has_stub ? stub_name : unit.files.front().name)};
  return result;
}

SourceFile starter(const protocol::Manifest& task) {
  if (task.speaks_text) {
    return {"solution.py",
            "# Before you read a reply, flush your line: print(..., flush=True).\n"
            "# Your solution goes here.\n"};
  }
  std::string text = "# The judge's functions need no import.\n";
  for (const protocol::Role& role : task.roles) {
    text += fmt::format("\n\n{}def {}:\n    # Your solution goes here.\n    {}\n",
                        role_comment(role, "#", python_signature), python_signature(role.entry),
                        role.entry.returns_value ? "return 0" : "pass");
  }
  return {"solution.py", text};
}

}  // namespace

Language python_language() {
  return {.id = "python",
          .title = "Python",
          .package_code = "python3",
          .extensions = {".py", ".py3", ".python3"},
          .compiler = "python3",
          .package = "python3",
          .cpu_time_factor = 3,
          .extra_memory_mib = 32,
          .flush = "print(..., flush=True)",
          .out_of_memory = "MemoryError",
          .defines = defines,
          .signature = [](const Function& function) { return "def " + python_signature(function); },
          .recipe = recipe,
          .starter = starter};
}

}  // namespace parley::runner
