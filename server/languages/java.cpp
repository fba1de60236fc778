#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <filesystem>
#include <set>
#include <span>
#include <utility>

#include "server/languages/diagnosis.hpp"
#include "server/languages/jvm.hpp"
#include "server/languages/list.hpp"
#include "server/languages/stub_text.hpp"
#include "server/languages/tokens.hpp"

namespace parley::languages {
namespace {

// What a file declares, as far as compiling and starting it need to know.
struct JavaOutline {
  std::string package;               // with a dot at its end, or empty
  std::size_t imports_at = 0;        // where an import may be put
  std::string public_class;          // which javac wants as the file's name
  std::vector<std::string> classes;  // of the top level, without the package
  // Those with a main that Java can start, without the package. A nested one is Outer$Inner.
  std::vector<std::string> main_classes;
};

using Tokens = std::span<const std::string_view>;

struct Block {
  std::string class_name;  // empty for any other block
  bool is_interface = false;
};

bool has(Tokens tokens, std::string_view word) { return std::ranges::count(tokens, word) > 0; }

// `head` is all that stands before a block, from the end of the last statement.
Block block_after(Tokens head) {
  for (std::size_t i = 0; i + 1 < head.size(); ++i) {
    const bool is_record =
        head[i] == "record" && i + 2 < head.size() && (head[i + 2] == "(" || head[i + 2] == "<");
    const bool declares =
        head[i] == "class" || head[i] == "interface" || head[i] == "enum" || is_record;
    if (declares && (i == 0 || head[i - 1] != "."))
      return {std::string(head[i + 1]), head[i] == "interface"};
  }
  return {};
}

bool is_main(Tokens head, const Block& owner) {
  const auto name = std::ranges::search(head, std::array<std::string_view, 3>{"void", "main", "("});
  if (name.empty()) return false;
  const Tokens modifiers(head.begin(), name.begin());
  const Tokens parameters(name.end(), std::find(name.end(), head.end(), ")"));
  return has(modifiers, "static") && (has(modifiers, "public") || owner.is_interface) &&
         has(parameters, "String") && !has(parameters, ",") &&
         (has(parameters, "[") || std::ranges::count(parameters, ".") >= 3);
}

JavaOutline outline_of(std::string_view text) {
  const auto tokens = tokens_of(text, "//");
  JavaOutline outline;
  if (!tokens.empty() && tokens[0] == "package") {
    const auto end = std::ranges::find(tokens, ";");
    if (end != tokens.end()) {
      outline.package = fmt::format("{}.", fmt::join(tokens.begin() + 1, end, ""));
      outline.imports_at = static_cast<std::size_t>(end->data() + 1 - text.data());
    }
  }
  std::vector<Block> blocks;
  auto start = tokens.begin();
  for (auto token = start; token != tokens.end(); ++token) {
    if (*token != "{" && *token != "}" && *token != ";") continue;
    const Tokens head(std::exchange(start, token + 1), token);
    if (*token == "}" && !blocks.empty()) blocks.pop_back();
    if (*token != "{") continue;

    Block block = block_after(head);
    if (blocks.empty() && !block.class_name.empty()) {
      outline.classes.push_back(block.class_name);
      if (has(head, "public")) outline.public_class = block.class_name;
    } else if (blocks.empty() || blocks.back().class_name.empty() ||
               blocks.back().class_name.size() > NAME_MAX) {
      block = {};  // it has no class file to be started by
    } else if (!block.class_name.empty()) {
      block.class_name.insert(0, blocks.back().class_name + '$');
    } else if (is_main(head, blocks.back())) {
      outline.main_classes.push_back(blocks.back().class_name);
    }
    blocks.push_back(std::move(block));
  }
  return outline;
}

CompileError explain_javac_failure(const Unit& unit, const std::string& output) {
  const std::string first = line_with(output, "error: ");
  if (first.starts_with(grader_folder) && !contains(first, "duplicate class")) {
    const std::string symbol = line_with(output, "symbol: ");
    const std::string& name = unit.spec.solution_name;
    if (contains(symbol, "method "))
      return {missing_for_grader(symbol.substr(symbol.find("method ") + 7)), output};
    if (symbol.ends_with(' ' + name)) return {missing_for_grader("public class " + name), output};
    return {"the source does not fit the task's grader: " + first.substr(first.find("error: ") + 7),
            output};
  }
  return {does_not_compile(line_with(output, contains(output, "error: ") ? "error: " : "Error")),
          output};
}

bool uses(const base::SourceFile& user, const base::SourceFile& used) {
  const auto tokens = tokens_of(user.text, "//");
  std::set<std::string_view> names(tokens.begin(), tokens.end());
  for (const std::string& own : outline_of(user.text).classes) names.erase(own);
  return std::ranges::any_of(outline_of(used.text).classes,
                             [&](const std::string& name) { return names.contains(name); });
}

// Empty if there is none.
std::string main_class(const base::SourceFile& file) {
  const JavaOutline outline = outline_of(file.text);
  const auto& mains = outline.main_classes;
  if (mains.empty()) return "";
  const std::string stem = std::filesystem::path(file.name).stem();
  for (const std::string& name : {outline.public_class, stem, std::string("Main")}) {
    if (std::ranges::count(mains, name) > 0) return outline.package + name;
  }
  return outline.package + mains.front();
}

Recipe java_recipe(const Unit& unit) {
  Recipe result{
      // Joining strings in the old way saves each start about 30 ms.
      .compile = {java_tool("javac"), "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
                  "-J-XX:-UsePerfData", "-J-Xmx768m", "-XDstringConcat=inline", "-proc:none",
                  "-encoding", "UTF-8", "-Xmaxerrs", "5", "-cp", ".classes", "-d", ".classes"}};
  const bool has_stub = unit.spec.form == Form::functions;
  for (base::SourceFile file : unit.files) {
    const JavaOutline outline = outline_of(file.text);
    // On a line that is there already, so that the compiler's line numbers stay right.
    if (has_stub)
      file.text.insert(outline.imports_at, "import static parley.Judge.*; import parley.*; ");
    file.name = outline.public_class.empty()
                    ? std::filesystem::path(file.name).replace_extension(".java").string()
                    : outline.public_class + ".java";
    // It must not replace another, such as the task's own. javac then names the clash.
    if (std::ranges::count(result.files, file.name, &base::SourceFile::name) > 0)
      file.name = fmt::format(".{}/{}", result.files.size(), file.name);
    result.files.push_back(std::move(file));
  }
  if (has_stub) {
    const JavaOutline first = outline_of(unit.files.front().text);
    std::vector<std::string> classes = first.classes;
    for (std::string& name : classes) name.insert(0, first.package);
    run_on_jvm(result, unit, classes);
  } else if (const std::string name =
                 main_class((unit.grader.empty() ? unit.files : unit.grader).front());
             !name.empty()) {
    run_on_jvm(result, unit, {name});
  }
  // A grader and its solution name each other, so they are compiled together, quoting no line.
  if (!unit.grader.empty()) result.compile.emplace_back("-XDdiags.showSource=false");
  for (const base::SourceFile& file : result.files) result.compile.push_back("./" + file.name);
  for (const base::SourceFile& file : unit.grader)
    result.compile.push_back(std::string(grader_folder) + file.name);
  return result;
}

constexpr const char* java_starter = R"(public class Solution {
  // Before you read a reply, end your line and flush it: System.out.flush().
  public static void main(String[] args) {
    // Your solution goes here.
  }
}
)";

std::string java_function_starter(const BuildSpec& spec) {
  std::string text = "// The judge's functions need no import.\npublic class Solution {";
  for (const protocol::Role& role : spec.roles) {
    text += fmt::format("\n{}  static {} {{\n    // Your solution goes here.\n{}  }}\n",
                        role_comment(role, "  //", java_signature), java_signature(role.entry),
                        role.entry.returns_value ? "    return 0;\n" : "");
  }
  return text + "}\n";
}

}  // namespace

Language java_language() {
  return {.id = "java",
          .title = "Java",
          .extensions = {".java"},
          .compiler = "javac",
          .package = "default-jdk-headless",
          .toolchain = java_toolchain(),
          .cpu_time_factor = 3,
          .extra_memory_mib = 192,
          .start_time = std::chrono::milliseconds(120),
          .flush = "System.out.flush(), or flush() on your own writer",
          .main = "public static void main(String[] args)",
          .explain_compile_failure = explain_javac_failure,
          .uncaught_error =
              [](const std::string& output) { return line_with(output, "Exception in thread"); },
          .ran_out_of_memory = java_ran_out_of_memory,
          .defines = defines_with_braces,
          .can_start = [](const base::SourceFile& file) { return !main_class(file).empty(); },
          .uses = uses,
          .signature = java_signature,
          .recipe = java_recipe,
          .starter = {"Solution.java", java_starter},
          .function_starter = java_function_starter};
}

}  // namespace parley::languages
