#include "server/languages/program.hpp"

#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <functional>
#include <iterator>
#include <optional>
#include <system_error>

#include "server/base/text.hpp"
#include "server/languages/diagnosis.hpp"
#include "server/languages/entry_point.hpp"
#include "server/languages/grader.hpp"
#include "server/languages/support.hpp"

namespace parley::languages {
namespace {

using protocol::Role;
using std::chrono::milliseconds;

// Only a source that includes a pipe makes a compiler wait.
constexpr std::chrono::seconds max_compiler_sleep{3};

constexpr int no_such_command = 127;  // a script's exit status

milliseconds compile_time_for(const BuildSpec& spec, const Language& language) {
  if (spec.is_the_tasks_own) return compiler_limits.cpu_time;
  return solution_compile_time * language.compile_time_factor;
}

// A program that is still growing gets more time, to show which limit it breaks. A compiler does
// not, since the verdict is the same.
sandbox::Ending run_compiler(const sandbox::Sandbox& sandbox, const sandbox::RunSpec& run_spec) {
  sandbox::Run run(sandbox, run_spec);
  const auto is_stuck = [&] { return run.time_asleep() > max_compiler_sleep; };
  while (run.receive() && run.usage().cpu_time <= run_spec.limits.cpu_time && !is_stuck()) {
  }
  sandbox::Ending ending = run.finish();
  if (is_stuck()) ending.breach = sandbox::Breach::sleep;
  return ending;
}

sandbox::RunLimits limits_for(const BuildSpec& spec, const Language* language) {
  if (language == nullptr) return spec.limits;
  // The author of a task for whole programs has set one time limit for all languages.
  const int factor = spec.form == Form::whole_program ? 1 : language->cpu_time_factor;
  return {spec.limits.cpu_time * factor, spec.limits.memory_mib + language->extra_memory_mib};
}

// For each role, the position of the file that starts it. Where there are as many such files as
// roles, they go in order.
std::variant<std::vector<std::size_t>, CompileError> leading_files(
    const BuildSpec& spec, const Language& language, const std::vector<base::SourceFile>& files,
    std::size_t first_included) {
  if (spec.form != Form::functions)
    return entry_points(language, files, first_included, spec.roles.size());
  std::vector<std::size_t> leaders;
  for (const Role& role : spec.roles) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (language.defines(files[i].text, role.entry.name)) found.push_back(i);
    }
    if (found.empty() && language.header_extensions.empty()) {
      return CompileError{missing_function(language, role.entry)};
    }
    // With a linker, a definition that a macro hides is found all the same.
    leaders.push_back(
        found.empty() ? 0 : found[found.size() == spec.roles.size() ? leaders.size() : 0]);
  }
  return leaders;
}

// What a compiled program's code and globals ask for before its first instruction, by its ELF
// headers. 0 if it is no such file.
std::uint64_t image_bytes_of(const std::filesystem::path& program) {
  std::ifstream file(program, std::ios::binary);
  const auto read = [&](auto& part) {
    return static_cast<bool>(file.read(reinterpret_cast<char*>(&part), sizeof part));
  };
  ElfW(Ehdr) header{};
  if (!read(header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return 0;
  file.seekg(static_cast<std::streamoff>(header.e_phoff));
  std::uint64_t bytes = 0;
  ElfW(Phdr) segment{};
  for (int i = 0; i < header.e_phnum && read(segment); ++i) {
    if (segment.p_type == PT_LOAD) bytes += segment.p_memsz;
  }
  return bytes;
}

Unit unit_of(const Language& language, const BuildSpec& spec,
             const std::vector<base::SourceFile>& files, const std::vector<std::size_t>& leaders,
             std::size_t leader) {
  Unit unit{language, spec, {}, {files[leader]}};
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    if (leaders[i] == leader) unit.roles.push_back(&spec.roles[i]);
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (std::ranges::count(leaders, i) == 0) unit.files.push_back(files[i]);
  }
  return unit;
}

// In `folder`, which may hold other files already. It adds the unit's runs to `program`, and the
// compiler's CPU time to `spent`.
protocol::Expected<std::optional<CompileError>> add_unit(Program& program, const Unit& unit,
                                                         const Recipe& recipe,
                                                         const sandbox::Sandbox& sandbox,
                                                         const std::filesystem::path& folder,
                                                         milliseconds& spent) {
  using Outcome = std::optional<CompileError>;
  const milliseconds allowed = compile_time_for(unit.spec, unit.language);
  const auto ending = compile(unit.language, recipe, sandbox, folder, allowed - spent);
  if (!ending) return ending.error();
  spent += std::chrono::floor<milliseconds>(ending->usage.cpu_time);
  if (!ending->is_clean()) {
    CompileError error = compile_error_of(unit, *ending, {allowed, compiler_limits.memory_mib});
    error.compiler_output.insert(0, program.compiler_output);
    return Outcome(error);
  }
  program.compiler_output += ending->debug_output;
  const std::string mistake =
      recipe.run.empty() ? missing_main(unit.language, unit.spec.form) : recipe.mistake;
  if (!mistake.empty()) return Outcome({mistake, program.compiler_output});
  const bool can_stay = recipe.can_stay && recipe.can_stay(folder);
  for (const Role* role : unit.roles) {
    if (can_stay) program.staying_roles.insert(role->name);
    program.runs[role->name] = {
        .command = recipe.run,
        .folder = folder,
        .wiring =
            unit.spec.form == Form::functions ? sandbox::Wiring::side : sandbox::Wiring::standard,
        .limits = limits_for(unit.spec, &unit.language),
        .image_bytes = recipe.executable.empty() ? 0 : image_bytes_of(folder / recipe.executable)};
  }
  return Outcome();
}

// Not every compiler takes the mark.
void drop_byte_order_marks(std::vector<base::SourceFile>& files) {
  for (base::SourceFile& file : files) {
    if (base::has_byte_order_mark(file.text)) file.text = base::text_of(file.text);
  }
}

protocol::Expected<Built> build_with_grader(const Language& language, const BuildSpec& spec,
                                            GradedFiles files, const sandbox::Sandbox& sandbox,
                                            const std::filesystem::path& folder) {
  drop_byte_order_marks(files.solution);
  drop_byte_order_marks(files.grader);
  const Unit unit{language, spec, {&spec.roles.front()}, files.solution, files.grader};
  const Recipe recipe = language.recipe(unit);
  for (const auto& [name, text] : files.beside_grader) base::write_file(folder / name, text);
  for (const auto& [name, text] : unit.grader)
    base::write_file(folder / grader_folder / name, text);
  if (!recipe.compile_grader.empty()) {
    const auto ending = compile(language, {.compile = recipe.compile_grader}, sandbox, folder);
    if (!ending) return ending.error();
    if (!ending->is_clean()) {
      return protocol::Error{protocol::code::unavailable,
                             fmt::format("the task's {} does not compile:\n{}",
                                         unit.grader.front().name, ending->debug_output)};
    }
    remove_all(folder / grader_folder);
  }
  for (const auto& [name, text] : files.beside_solution) base::write_file(folder / name, text);
  Program program{.language = &language};
  milliseconds spent{};
  const auto error = add_unit(program, unit, recipe, sandbox, folder, spent);
  remove_all(folder / grader_folder);
  if (!error) return error.error();
  return *error ? Built(**error) : Built(program);
}

}  // namespace

protocol::Expected<sandbox::Ending> compile(const Language& language, const Recipe& recipe,
                                            const sandbox::Sandbox& sandbox,
                                            const std::filesystem::path& folder,
                                            milliseconds cpu_time) {
  for (const base::SourceFile& file : recipe.files) base::write_file(folder / file.name, file.text);
  const protocol::Error not_installed{
      protocol::code::unavailable,
      fmt::format("{} needs {}, which is not installed. {}", language.title, language.compiler,
                  how_to_install(language))};
  if (!recipe.support.empty()) {
    auto ending = add_support(language, recipe, sandbox, folder);
    if (!ending || !ending->is_clean()) return ending;
  }
  try {
    sandbox::RunSpec run_spec{.command = recipe.compile,
                              .folder = folder,
                              .builds = true,
                              .wiring = sandbox::Wiring::side,
                              .limits = {cpu_time, compiler_limits.memory_mib}};
    sandbox::Ending ending = run_compiler(sandbox, run_spec);
    for (const Remedy& remedy : recipe.remedies) {
      if (ending.is_clean() || ending.breach) break;
      if (!contains(ending.debug_output, remedy.complaint)) continue;
      run_spec.command.push_back(remedy.flag);
      const auto spent = ending.usage.cpu_time;
      run_spec.limits.cpu_time = cpu_time - std::chrono::floor<milliseconds>(spent);
      ending = run_compiler(sandbox, run_spec);
      ending.usage.cpu_time += spent;
    }
    if (ending.exit_status == no_such_command && !is_installed(language)) return not_installed;
    return ending;
  } catch (const std::system_error& failure) {
    if (failure.code() != std::errc::no_such_file_or_directory) throw;
    return not_installed;
  }
}

protocol::Expected<Built> build(const BuildSpec& spec, std::vector<base::SourceFile> files,
                                const sandbox::Sandbox& sandbox,
                                const std::filesystem::path& folder,
                                const std::vector<base::SourceFile>& included) {
  if (const auto checked = base::check_sources(files); !checked) return checked.error();
  const auto found = language_of(files);
  if (!found) return found.error();
  return build_in(**found, spec, std::move(files), sandbox, folder, included);
}

protocol::Expected<Built> build_in(const Language& language, const BuildSpec& spec,
                                   std::vector<base::SourceFile> files,
                                   const sandbox::Sandbox& sandbox,
                                   const std::filesystem::path& folder,
                                   const std::vector<base::SourceFile>& included) {
  const auto is_source = [&](const base::SourceFile& file) {
    return is_source_in(language, file.name);
  };
  // Python imports no file that ends in .pypy.
  if (!language.like.empty()) {
    for (base::SourceFile& file : files) {
      if (language_of_file(file.name) != &language) continue;
      file.name = std::filesystem::path(file.name).replace_extension(compiled_extension(language));
    }
  }
  if (!spec.solution_name.empty() && std::ranges::any_of(included, is_source)) {
    return build_with_grader(language, spec,
                             sort_for_grader(language, spec.solution_name, files, included),
                             sandbox, folder / "0");
  }
  std::erase_if(files, [&](const base::SourceFile& own) {
    return std::ranges::count(included, own.name, &base::SourceFile::name) > 0;
  });
  const auto first_included = static_cast<std::size_t>(std::ranges::count_if(files, is_source));
  files.insert(files.end(), included.begin(), included.end());
  std::vector<base::SourceFile> others;
  std::ranges::remove_copy_if(files, std::back_inserter(others), is_source);
  std::erase_if(files, std::not_fn(is_source));
  drop_byte_order_marks(files);

  const auto split = leading_files(spec, language, files, first_included);
  if (const auto* error = std::get_if<CompileError>(&split)) return *error;
  const auto& leaders = std::get<0>(split);
  Program program{.language = &language};
  milliseconds spent{};
  for (std::size_t leader = 0; leader < files.size(); ++leader) {
    const Unit unit = unit_of(language, spec, files, leaders, leader);
    if (unit.roles.empty()) continue;
    const Recipe recipe = language.recipe(unit);
    const auto own_folder = folder / std::to_string(leader);
    for (const base::SourceFile& file : others) base::write_file(own_folder / file.name, file.text);
    const auto error = add_unit(program, unit, recipe, sandbox, own_folder, spent);
    if (!error) return error.error();
    if (*error) return **error;
  }
  return program;
}

Program command_program(const BuildSpec& spec, const std::vector<std::string>& command) {
  Program program;
  for (const std::string& word : command) {
    if (program.language == nullptr) program.language = language_of_file(word);
  }
  if (program.language == nullptr) {
    const auto named = language_named(std::filesystem::path(command.at(0)).filename().string());
    if (named) program.language = *named;
  }
  for (const Role& role : spec.roles) {
    program.runs[role.name] = {.command = command, .limits = limits_for(spec, program.language)};
  }
  return program;
}

}  // namespace parley::languages
