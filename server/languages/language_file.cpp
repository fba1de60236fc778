#include "server/languages/language_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "server/languages/diagnosis.hpp"
#include "server/languages/file_keys.hpp"
#include "server/languages/jvm.hpp"

namespace parley::languages {
namespace {

// What a file that is like no other language starts from.
Language blank_language() {
  return {.takes_graders = false,
          .flush = "its way to flush standard output",
          .explain_compile_failure =
              [](const Unit& /*unit*/, const std::string& output) {
                return CompileError{does_not_compile(line_with(output, "rror")), output};
              },
          .ran_out_of_memory = [](const sandbox::Ending& /*ending*/) { return false; },
          .defines = contains,
          .can_start = [](const base::SourceFile& /*file*/) { return true; }};
}

Language starting_point(FileKeys& keys, const std::vector<Language>& known, const std::string& id) {
  std::string like;
  keys.read("like", like);
  if (like.empty()) return blank_language();
  const auto model = std::ranges::find(known, like, &Language::id);
  if (model == known.end()) keys.fail("like", fmt::format("names no language: \"{}\"", like));
  Language language = *model;
  if (like == id) return language;
  if (language.like.empty()) language.like = like;
  language.title = language.exact_extension = language.slow_header = "";
  language.extensions.clear();
  language.precompile = nullptr;
  language.toolchain = {};  // every sandbox has the model's already
  return language;
}

void read_facts(FileKeys& keys, Language& language) {
  keys.read("title", language.title);
  keys.read("extensions", language.extensions);
  keys.read("compiler", language.compiler);
  if (keys.has("compiler")) language.install = "Install " + language.compiler + " under /usr";
  if (keys.has("package")) language.install.clear();
  keys.read("package", language.package);
  keys.read("install", language.install);
  keys.read("environment", language.toolchain.environment);
  keys.read("etc", language.toolchain.etc_prefixes);
  keys.read("graders", language.takes_graders);
  keys.read("cpu_time_factor", language.cpu_time_factor, 1, 100);
  keys.read("extra_memory_mib", language.extra_memory_mib, 0, 4096);
  keys.read("compile_time_factor", language.compile_time_factor, 1, 100);
  auto start_ms = static_cast<int>(language.start_time.count());
  keys.read("start_ms", start_ms, 0, 10'000);
  language.start_time = std::chrono::milliseconds(start_ms);
  keys.read("flush", language.flush);
  keys.read("main", language.main);
  keys.read("line_comment", language.line_comment);
}

void check_extensions(const FileKeys& keys, const Language& language,
                      const std::vector<Language>& known) {
  for (const std::string& extension : language.extensions) {
    if (extension.size() < 2 || base::extension_of("a" + extension) != extension)
      keys.fail("extensions", fmt::format("has \"{}\"; write one as \".rs\"", extension));
    for (const Language& other : known) {
      if (other.id != language.id && std::ranges::count(other.extensions, extension) > 0)
        keys.fail("extensions", fmt::format("has {}, which is {}'s", extension, other.title));
    }
  }
}

void read_source_patterns(FileKeys& keys, Language& language) {
  if (const auto main = keys.pattern("has_main"))
    language.can_start = [main](const base::SourceFile& file) { return main->is_in(file.text); };
  if (const auto defines = keys.text_template("defines", TextTemplate::Kind::pattern)) {
    language.defines = [defines](std::string_view source, std::string_view function) {
      return Pattern(defines->of(protocol::Function{std::string(function)})).is_in(source);
    };
  }
  if (const auto uses = keys.text_template("uses", TextTemplate::Kind::pattern)) {
    language.uses = [uses](const base::SourceFile& user, const base::SourceFile& used) {
      const protocol::Function named{std::filesystem::path(used.name).stem()};
      return Pattern(uses->of(named)).is_in(user.text);
    };
  }
}

std::string first_explanation(const std::vector<Pattern>& patterns, const std::string& output) {
  for (const Pattern& pattern : patterns) {
    if (std::string words = pattern.words_for(output); !words.empty()) return words;
  }
  return "";
}

bool lacks_main(const Unit& unit) {
  return unit.spec.form != Form::functions && unit.grader.empty() &&
         !unit.language.can_start(unit.files.front());
}

CompileError explain_by_patterns(const std::vector<Pattern>& patterns, const Unit& unit,
                                 const std::string& output) {
  const std::string error = first_explanation(patterns, output);
  // A place in one of the user's files says more than any guess of ours.
  const bool is_placed = std::ranges::any_of(
      unit.files, [&](const base::SourceFile& file) { return error.starts_with(file.name + ':'); });
  if (!is_placed && lacks_main(unit)) return {missing_main(unit.language, unit.spec.form), output};
  if (is_placed || error.empty()) return {does_not_compile(error), output};
  if (!unit.grader.empty()) return {"the source does not fit the task's grader: " + error, output};
  for (const protocol::Role* role : unit.roles) {
    if (unit.spec.form == Form::functions && contains(output, role->entry.name))
      return {missing_function(unit.language, role->entry), output};
  }
  return {does_not_compile(error), output};
}

void read_failure_patterns(FileKeys& keys, Language& language) {
  if (auto errors = keys.explanations("compile_errors"); !errors.empty())
    language.explain_compile_failure = std::bind_front(explain_by_patterns, std::move(errors));
  if (auto crashes = keys.explanations("crashes"); !crashes.empty())
    language.uncaught_error = std::bind_front(first_explanation, std::move(crashes));
  if (const auto exhausted = keys.pattern("out_of_memory")) {
    language.ran_out_of_memory = [exhausted](const sandbox::Ending& ending) {
      return !ending.is_clean() && exhausted->is_in(ending.debug_output);
    };
  }
}

void read_starters(FileKeys& keys, Language& language) {
  if (language.starter.name.empty() || keys.has("extensions"))
    language.starter.name = "solution" + language.extensions.front();
  keys.read("starter", language.starter.text);
  if (const auto signature = keys.text_template("signature")) {
    language.signature = [signature](const protocol::Function& function) {
      return signature->of(function);
    };
  }
  if (const auto starter = keys.text_template("function_starter")) {
    language.function_starter = [starter, language](const BuildSpec& spec) {
      Unit unit{language, spec};
      for (const protocol::Role& role : spec.roles) unit.roles.push_back(&role);
      return starter->of(unit);
    };
  }
}

struct Commands {
  std::optional<TextTemplate> compile;
  std::vector<TextTemplate> run;
  std::string executable;
  std::string jvm_class;
  std::vector<std::string> class_path;
  std::vector<std::pair<std::string, TextTemplate>> files;
};

Recipe recipe_by(const Commands& commands, const Unit& unit) {
  // The names of the files are the script's arguments, so that none can be taken for a command.
  Recipe recipe{.files = unit.files,
                .compile = {"/bin/sh", "-ec", commands.compile ? commands.compile->of(unit) : "",
                            unit.language.id},
                .executable = commands.executable};
  for (const base::SourceFile& file : unit.files) recipe.compile.push_back("./" + file.name);
  for (const auto& [name, text] : commands.files)
    recipe.files.push_back({".stub/" + name, text.of(unit)});
  for (const TextTemplate& word : commands.run) recipe.run.push_back(word.of(unit));
  std::erase(recipe.run, "");
  if (!commands.jvm_class.empty())
    run_on_jvm(recipe, unit, {commands.jvm_class}, commands.class_path);
  if (lacks_main(unit)) recipe.run.clear();
  return recipe;
}

void read_commands(FileKeys& keys, Language& language) {
  Commands commands{.compile = keys.text_template("compile", TextTemplate::Kind::shell),
                    .run = keys.text_templates("run"),
                    .files = keys.named_templates("files")};
  keys.read("executable", commands.executable);
  keys.read("jvm_class", commands.jvm_class);
  keys.read("class_path", commands.class_path);
  if (!commands.jvm_class.empty()) language.ran_out_of_memory = java_ran_out_of_memory;
  if (!commands.run.empty() || !commands.jvm_class.empty()) {
    language.recipe = std::bind_front(recipe_by, std::move(commands));
    return;
  }
  for (const char* key : {"compile", "files", "executable", "class_path"}) {
    if (keys.has(key)) keys.fail(key, "needs `run` too");
  }
}

}  // namespace

void add_language(std::vector<Language>& known, const std::filesystem::path& path,
                  std::string_view text) {
  const std::string id = path.stem();
  if (!Pattern(R"(\A[a-z][a-z0-9]*\z)").is_in(id)) {
    throw std::runtime_error(fmt::format(
        "{}: its name is the language's id, so use only small letters and digits", path.string()));
  }
  FileKeys keys(path, text);
  Language language = starting_point(keys, known, id);
  language.id = id;
  const auto require = [&](const char* key, bool is_there) {
    if (!is_there) keys.fail(key, "is missing");
  };
  read_facts(keys, language);
  require("extensions", !language.extensions.empty());
  check_extensions(keys, language, known);
  read_source_patterns(keys, language);
  read_failure_patterns(keys, language);
  read_starters(keys, language);
  read_commands(keys, language);
  keys.refuse_unread();
  require("title", !language.title.empty());
  require("compiler", !language.compiler.empty());
  require("run", language.recipe != nullptr);
  require("signature", language.signature != nullptr);
  require("function_starter", language.function_starter != nullptr);

  const auto old = std::ranges::find(known, id, &Language::id);
  (old == known.end() ? known.emplace_back() : *old) = std::move(language);
}

}  // namespace parley::languages
