#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runner/languages/rows.hpp"
#include "runner/launcher.hpp"

namespace parley::runner {
namespace {

using protocol::Function;
using protocol::Parameter;

constexpr std::string_view exchange =
#include "runner/stubs/Exchange.java.inc"
    ;

std::string java_type(const Parameter& parameter) {
  return parameter.type == protocol::Type::integer ? "int" : "int[]";
}

std::string java_signature(const Function& function) {
  return fmt::format("{} {}({})", function.returns_value ? "int" : "void", function.name,
                     parameter_list(function, [](const Parameter& parameter) {
                       return java_type(parameter) + ' ' + parameter.name;
                     }));
}

// What the top level of a file declares.
struct Outline {
  std::string package;               // with a dot at its end, or empty
  std::size_t imports_at = 0;        // where an import may be put
  std::string public_class;          // which javac wants as the file's name
  std::vector<std::string> classes;  // by their full names
  std::string main_class;
};

Outline outline_of(std::string_view text) {
  const auto tokens = tokens_of(text, "//");
  Outline outline;
  if (!tokens.empty() && tokens[0] == "package") {
    const auto end = std::ranges::find(tokens, ";");
    if (end != tokens.end()) {
      outline.package = fmt::format("{}.", fmt::join(tokens.begin() + 1, end, ""));
      outline.imports_at = static_cast<std::size_t>(end->data() + 1 - text.data());
    }
  }
  int depth = 0;
  bool is_public = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if (depth == 1 && token == "void" && tokens[i + 1] == "main" && !outline.classes.empty()) {
      outline.main_class = outline.classes.back();
    }
    if (depth != 0) continue;
    if (token == "public") is_public = true;
    if (token == "class" || token == "interface" || token == "enum" || token == "record") {
      outline.classes.push_back(outline.package + std::string(tokens[i + 1]));
      if (std::exchange(is_public, false)) outline.public_class = tokens[i + 1];
    }
  }
  return outline;
}

std::string judge_class(const Unit& unit) {
  std::string members;
  for (const Function& function : judge_functions(unit.task)) {
    std::string line = '"' + function.name + '"';
    for (const Parameter& parameter : function.parameters) line += " + \" \" + " + parameter.name;
    members += fmt::format("  public static {} {{\n    Exchange.send({});\n{}  }}\n",
                           java_signature(function), line,
                           function.returns_value ? "    return Exchange.readInt();\n" : "");
  }
  std::string fits;
  for (const protocol::Role* role : unit.roles) {
    const auto type = [](const Parameter& parameter) { return java_type(parameter) + ".class"; };
    fits += fmt::format(
        "\n        || method.getName().equals(\"{}\") && java.util.Arrays.equals("
        "method.getParameterTypes(), new Class<?>[] {{{}}})",
        role->entry.name, parameter_list(role->entry, type));
  }
  return fmt::format(
      "package parley;\n\npublic class Judge {{\n{}"
      "  static boolean fits(java.lang.reflect.Method method) {{\n    return false{};\n  }}\n}}\n",
      members, fits);
}

// Through its link, so that the launcher finds its libraries even where there is no /proc.
std::string java_tool(std::string_view name) {
  std::error_code missing;
  const auto path = std::filesystem::canonical(tool(name), missing);
  return missing ? std::string(name) : path.string();
}

Recipe recipe(const Unit& unit) {
  Recipe result{
      // Joining strings in the old way saves each start about 30 ms.
      .compile = {java_tool("javac"), "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
                  "-J-XX:-UsePerfData", "-J-Xmx768m", "-XDstringConcat=inline", "-proc:none",
                  "-encoding", "UTF-8", "-Xmaxerrs", "5", "-cp", ".classes", "-d", ".classes"},
      .run = {java_tool("java"), fmt::format("-Xmx{}m", unit.task.limits.memory_mib), "-Xms16m",
              "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:CICompilerCount=2",
              "-XX:+DisplayVMOutputToStderr", "-Xlog:disable", "-Dfile.encoding=UTF-8", "-cp",
              fmt::format("{}/.classes", folder_mark)}};
  const bool has_stub = unit.style == Style::functions;
  for (SourceFile file : unit.files) {
    const Outline outline = outline_of(file.text);
    // On a line that is there already, so that the compiler's line numbers stay right.
    if (has_stub)
      file.text.insert(outline.imports_at, "import static parley.Judge.*; import parley.*; ");
    file.name = outline.public_class.empty()
                    ? std::filesystem::path(file.name).replace_extension(".java").string()
                    : outline.public_class + ".java";
    result.files.push_back(std::move(file));
  }
  const Outline first = outline_of(unit.files.front().text);
  if (has_stub) {
    result.files.push_back({".stub/Exchange.java", std::string(exchange)});
    result.files.push_back({".stub/Judge.java", judge_class(unit)});
    result.files.push_back(
        {".stub/Stub.java", "package parley; public class Stub extends Judge {}"});
    result.run.insert(result.run.end(),
                      {"--add-opens=java.base/java.io=ALL-UNNAMED", "parley.Exchange"});
    result.run.insert(result.run.end(), first.classes.begin(), first.classes.end());
  } else {
    result.run.push_back(first.main_class.empty() ? "Main" : first.main_class);
  }
  for (const SourceFile& file : result.files) result.compile.push_back("./" + file.name);
  return result;
}

SourceFile starter(const protocol::Manifest& task) {
  if (task.speaks_text) {
    return {
        "Solution.java",
        "public class Solution {\n"
        "  // Before you read a reply, end your line and flush it: System.out.flush().\n"
        "  public static void main(String[] args) {\n    // Your solution goes here.\n  }\n}\n"};
  }
  std::string text = "// The judge's functions need no import.\npublic class Solution {";
  for (const protocol::Role& role : task.roles) {
    text += fmt::format("\n{}  static {} {{\n    // Your solution goes here.\n{}  }}\n",
                        role_comment(role, "  //", java_signature), java_signature(role.entry),
                        role.entry.returns_value ? "    return 0;\n" : "");
  }
  return {"Solution.java", text + "}\n"};
}

}  // namespace

Language java_language() {
  return {.id = "java",
          .title = "Java",
          .package_code = "java",
          .extensions = {".java"},
          .compiler = "javac",
          .package = "default-jdk-headless",
          .cpu_time_factor = 3,
          .extra_memory_mib = 192,
          .flush = "System.out.flush(), or flush() on your own writer",
          .out_of_memory = "java.lang.OutOfMemoryError",
          .defines = defines_with_braces,
          .signature = java_signature,
          .recipe = recipe,
          .starter = starter};
}

}  // namespace parley::runner
