#include "server/sandbox/landlock.hpp"

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "server/sandbox/confinement.hpp"

namespace parley::sandbox {
namespace {

namespace fs = std::filesystem;
using keeper::Right;

// Landlock can only grant, so a folder with a secret in it is granted entry by entry.
void grant_around(const fs::path& path, const std::vector<fs::path>& secrets,
                  std::vector<keeper::Grant>& grants) {
  if (std::ranges::count(secrets, path) > 0) return;
  const auto lies_within = [&](const fs::path& secret) {
    return keeper::is_within(secret.native(), path.native());
  };
  if (std::ranges::none_of(secrets, lies_within)) return grants.push_back({Right::read, path});
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(path, unreadable))
    grant_around(entry, secrets, grants);
}

}  // namespace

int landlock_abi() {
  const auto abi = static_cast<int>(
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION));
  const char* most = std::getenv("PARLEY_LANDLOCK_ABI");
  return std::max(0, most == nullptr ? abi : std::min(abi, std::atoi(most)));
}

Landlock::Landlock(const fs::path& folder, SandboxSettings settings,
                   const std::vector<Toolchain>& toolchains)
    : settings_(prepare_for_runs(std::move(settings))),
      folder_(fs::canonical(folder)),
      toolchain_(settings_in_etc(toolchains)),
      environment_(environment_for(toolchains)),
      keepers_(folder_, environment_) {
  fs::create_directory(precompiled_folder());
  toolchain_.insert(toolchain_.end(), system_folders.begin(), system_folders.end());
}

keeper::Request Landlock::request_for(const RunSpec& spec, const Spawn& spawn,
                                      const fs::path& scratch_folder) const {
  keeper::Request request{
      .head = {.setup = spawn.setup,
               .landlock_abi = abi_,
               .may_set_modes_and_times = spec.builds || spec.trusted,
               // A compiler is to meet the limit on one file first, which it can put into words.
               .scratch_bytes = spec.builds ? 2 * max_build_bytes : max_scratch_bytes},
      .working_folder = works_in_folder(spec) ? absolute(spec.folder) : scratch_folder,
      .scratch_folder = scratch_folder,
      .command = {spawn.command.begin() + 1, spawn.command.end()},
      .environment = environment_};
  const std::vector<fs::path> secrets = secrets_in_toolchain(settings_);
  for (const fs::path& path : toolchain_) grant_around(path, secrets, request.grants);
  for (const char* device : devices) request.grants.push_back({Right::write, device});

  const auto show = [&](const char* shown, const fs::path& real, Right right) {
    request.grants.push_back({right, real});
    request.aliases.push_back({shown, real});
  };
  if (!spec.folder.empty())
    show(program_folder, canonical(spec.folder), spec.builds ? Right::change : Right::read);
  if (!spec.case_folder.empty()) show(case_folder, canonical(spec.case_folder), Right::change);
  if (!spec.fifo_folder.empty()) show(fifo_folder, canonical(spec.fifo_folder), Right::write);
  if (spec.builds || spec.trusted) show(precompiled_path, precompiled_folder(), Right::read);
  show("/tmp", scratch_folder, Right::change);
  request.aliases.insert(request.aliases.end(), {{"/dev/shm", scratch_folder},
                                                 {"/dev/random", "/dev/urandom"},
                                                 {"/dev/stdin", "/proc/self/fd/0"},
                                                 {"/dev/stdout", "/proc/self/fd/1"},
                                                 {"/dev/stderr", "/proc/self/fd/2"},
                                                 {"/dev/fd", "/proc/self/fd"}});

  if (!spec.input_file.empty()) request.grants.push_back({Right::read, canonical(spec.input_file)});
  for (const auto& [name, path, is_writable] : spec.shown_files) {
    const fs::path link = (scratch_folder / name).lexically_normal();
    const fs::path real = canonical(path);
    create_directories(link.parent_path());
    remove(link);  // the later of two with one name counts
    create_symlink(real, link);
    request.grants.insert(request.grants.end(),
                          {{Right::stay, link}, {is_writable ? Right::write : Right::read, real}});
    request.head.scratch_bytes +=
        keeper::min_entry_bytes * static_cast<std::uint64_t>(1 + std::ranges::count(name, '/'));
  }
  return request;
}

Process Landlock::start(const RunSpec& spec) const {
  Spawn spawn = keeper_spawn(spec, keeper::program_name, program_folder);
  add_limits(spec, settings_, spawn);
  spawn.hand_over = [&](const Spawn& whole, const Streams& streams) {
    std::vector<int> descriptors = {streams.input, streams.output, streams.debug};
    for (const base::Descriptor& cgroup : whole.extra_descriptors)
      descriptors.push_back(cgroup.get());
    return keepers_.hand_over(
        [&](const fs::path& scratch_folder) { return request_for(spec, whole, scratch_folder); },
        !spec.shown_files.empty(), descriptors);
  };
  return Process(std::move(spawn));
}

}  // namespace parley::sandbox
