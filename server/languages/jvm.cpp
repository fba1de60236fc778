#include "server/languages/jvm.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "server/languages/class_files.hpp"
#include "server/languages/diagnosis.hpp"
#include "server/languages/stub_text.hpp"

namespace parley::languages {
namespace {

using protocol::Function;
using protocol::Parameter;

constexpr std::string_view java_exchange =
#include "server/languages/stubs/Exchange.java.inc"
    ;

constexpr std::string_view java_games =
#include "server/languages/stubs/Games.java.inc"
    ;

// One array cannot span the heap's generations, so the old one alone has all of the task's memory.
constexpr int young_generation_mib = 96;

// The virtual machine repeats this flag on standard error when it runs out, and `:` does nothing.
constexpr std::string_view on_out_of_memory = "-XX:OnOutOfMemoryError=";

std::string java_type(const Parameter& parameter) {
  return parameter.type == protocol::Type::integer ? "int" : "int[]";
}

std::string judge_class(const Unit& unit) {
  std::string members;
  for (const Function& function : judge_functions(unit.spec)) {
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

}  // namespace

std::string java_signature(const Function& function) {
  return fmt::format("{} {}({})", function.returns_value ? "int" : "void", function.name,
                     parameter_list(function, [](const Parameter& parameter) {
                       return java_type(parameter) + ' ' + parameter.name;
                     }));
}

// Java ends with status 0 if the error ends a thread other than the first.
bool java_ran_out_of_memory(const sandbox::Ending& ending) {
  return contains(ending.debug_output, on_out_of_memory) &&
         (!ending.is_clean() || contains(ending.debug_output, "\" java.lang.OutOfMemoryError"));
}

// Through its link, so that the launcher finds its libraries even where there is no /proc.
std::string java_tool(std::string_view name) {
  std::error_code missing;
  const auto path = std::filesystem::canonical(tool(name), missing);
  return missing ? std::string(name) : path.string();
}

// Java finds its libraries through /proc/self/exe, which a sandbox lacks.
sandbox::Toolchain java_toolchain() {
  const auto home = std::filesystem::path(java_tool("java")).parent_path().parent_path();
  if (home.empty()) return {};
  return {.etc_prefixes = {"java"},
          .environment = {fmt::format("LD_ORIGIN_PATH={}/bin", home.string())}};
}

void run_on_jvm(Recipe& recipe, const Unit& unit, const std::vector<std::string>& classes,
                const std::vector<std::string>& more_class_path) {
  std::string class_path = fmt::format("{}/.classes", sandbox::folder_mark);
  for (const std::string& path : more_class_path) class_path += ':' + path;
  recipe.run = {java_tool("java"),
                fmt::format("-Xmx{}m", unit.spec.limits.memory_mib + young_generation_mib),
                fmt::format("-XX:MaxNewSize={}m", young_generation_mib),
                "-Xms16m",
                "-Xss64m",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:CICompilerCount=2",
                "-XX:+DisplayVMOutputToStderr",
                fmt::format("{}:", on_out_of_memory),
                "-Xlog:disable",
                "-Dfile.encoding=UTF-8",
                "-DONLINE_JUDGE=true",
                "-DEVAL=true",
                "-Deval=true",
                "-cp",
                class_path};
  if (unit.spec.form == Form::functions) {
    recipe.files.insert(
        recipe.files.end(),
        {{".stub/Exchange.java", std::string(java_exchange)},
         {".stub/Games.java", std::string(java_games)},
         {".stub/Judge.java", judge_class(unit)},
         {".stub/Stub.java", "package parley; public class Stub extends Judge {}"}});
    recipe.run.insert(recipe.run.end(),
                      {"--add-opens=java.base/java.io=ALL-UNNAMED", "parley.Exchange"});
    recipe.can_stay = [](const std::filesystem::path& folder) {
      return leave_jvm_unchanged(folder / ".classes",
                                 {"parley/Exchange", "parley/Games", "parley/Games$Printed",
                                  "parley/Judge", "parley/Stub"});
    };
  }
  recipe.run.insert(recipe.run.end(), classes.begin(), classes.end());
}

}  // namespace parley::languages
