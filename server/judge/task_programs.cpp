#include "server/judge/task_programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/languages/program.hpp"

namespace parley::judge {
namespace {

namespace fs = std::filesystem;
using base::SourceFile;
using sandbox::RunSpec;
using task::BrokenPackage;

struct ProgramSource {
  std::string path;
  std::vector<SourceFile> files;
};

bool is_script(const SourceFile& file) { return file.name == "build" || file.name == "run"; }

RunSpec build_scripted(const ProgramSource& program, const sandbox::Sandbox& sandbox,
                       const fs::path& folder) {
  // A zip may have lost the scripts' modes, and Windows may have changed their line ends.
  for (SourceFile file : program.files) {
    if (is_script(file) && file.text.starts_with("#!")) std::erase(file.text, '\r');
    base::write_file(folder / file.name, file.text);
    fs::permissions(folder / file.name, fs::perms::owner_exec, fs::perm_options::add);
  }
  // Even with no script, since building is what opens a folder to the sandbox's users. Both scripts
  // go through a shell, which reports a missing interpreter like any other failure.
  const auto ending =
      run_to_end(sandbox, {.command = {"/bin/sh", "-c", "[ ! -e build ] || ./build"},
                           .folder = folder,
                           .builds = true,
                           .limits = languages::compiler_limits});
  if (!ending.is_clean())
    throw BrokenPackage(program.path + "/build", "it failed:\n" + ending.debug_output);
  if (!fs::exists(fs::symlink_status(folder / "run")))
    throw BrokenPackage(program.path + "/build", "it made no `run`");
  return {.command = {"/bin/sh", "-c", R"(exec "$0" "$@")",
                      fmt::format("{}/run", sandbox::folder_mark)},
          .folder = folder};
}

RunSpec build_from_source(const ProgramSource& program, const sandbox::RunLimits& limits,
                          const sandbox::Sandbox& sandbox, const fs::path& folder) {
  const auto source = std::ranges::find_if(program.files, [](const SourceFile& file) {
    return languages::language_of_file(file.name) != nullptr;
  });
  if (source == program.files.end()) {
    throw BrokenPackage(program.path,
                        "it has no `run` script, and no source in " + languages::known_languages());
  }
  const auto built =
      build_in(*languages::language_of_file(source->name),
               {.limits = limits, .is_the_tasks_own = true}, program.files, sandbox, folder);
  if (!built) throw BrokenPackage(program.path, built.error().message);
  if (const auto* error = std::get_if<languages::CompileError>(&*built)) {
    throw BrokenPackage(program.path, "it does not compile:\n" + error->compiler_output);
  }
  return std::get<languages::Program>(*built).only_run();
}

}  // namespace

RunSpec build_program(const task::Task& task, const task::Program& program,
                      const sandbox::Sandbox& sandbox, const fs::path& folder) {
  const protocol::Limits& given = task.spec().program_limits;
  const sandbox::RunLimits limits{given.cpu_time, given.memory_mib};
  ProgramSource source{program.path, task.sources_of(program.files)};
  if (source.files.size() == 1 && source.files.front().text.starts_with("\177ELF"))
    source.files.front().name = "run";
  RunSpec run_spec = std::ranges::any_of(source.files, is_script)
                         ? build_scripted(source, sandbox, folder)
                         : build_from_source(source, limits, sandbox, folder);
  run_spec.limits = limits;
  run_spec.trusted = true;
  return run_spec;
}

TaskPrograms::TaskPrograms(const task::Task& task, const sandbox::Sandbox& sandbox,
                           const fs::path& work_folder)
    : folder(work_folder) {
  for (const auto& [role, program] : task.spec().programs)
    runs[role] = build_program(task, program, sandbox, folder.path() / role);
}

}  // namespace parley::judge
