#include "server/sandbox/confinement.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <iterator>
#include <memory>

#include "server/sandbox/keeper/request.hpp"

namespace parley::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr int max_processes = 64;  // threads count too
constexpr std::uint64_t max_open_files = 256;
// Beside one ordinary busy process, this leaves a program a quarter of a core. 19 leaves it a 70th.
constexpr int niceness = 5;

}  // namespace

SandboxSettings prepare_for_runs(SandboxSettings settings) {
  // One case with 64 processes holds some 700 descriptors.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  if (!settings.cgroup.empty()) Cgroup::prepare_parent(settings.cgroup);
  for (fs::path& secret : settings.secrets) secret = fs::weakly_canonical(secret);
  return settings;
}

std::vector<fs::path> settings_in_etc(const std::vector<Toolchain>& toolchains) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator("/etc")) {
    const std::string name = entry.path().filename().string();
    const auto needs_it = [&](const Toolchain& toolchain) {
      return std::ranges::any_of(toolchain.etc_prefixes, [&](const std::string& prefix) {
        return name.starts_with(prefix);
      });
    };
    if (name == "ld.so.cache" || name == "alternatives" ||
        std::ranges::any_of(toolchains, needs_it))
      paths.push_back(entry);
  }
  return paths;
}

std::vector<std::string> environment_for(const std::vector<Toolchain>& toolchains) {
  std::vector<std::string> all = {"PATH=/usr/bin:/bin", "HOME=/tmp", "LANG=C.UTF-8",
                                  "MALLOC_ARENA_MAX=2"};
  all.insert(all.end(), judge_environment.begin(), judge_environment.end());
  for (const Toolchain& toolchain : toolchains)
    all.insert(all.end(), toolchain.environment.begin(), toolchain.environment.end());
  return all;
}

std::vector<fs::path> secrets_in_toolchain(const SandboxSettings& settings) {
  std::vector<fs::path> all =
      settings.later_secrets ? settings.later_secrets() : std::vector<fs::path>();
  std::ranges::copy_if(settings.secrets, std::back_inserter(all), is_in_toolchain);
  std::ranges::sort(all);
  std::vector<fs::path> outermost;
  for (const fs::path& secret : all) {
    std::error_code unreadable;
    const bool is_inner =
        !outermost.empty() && keeper::is_within(secret.native(), outermost.back().native());
    if (!is_inner && fs::exists(secret, unreadable)) outermost.push_back(secret);
  }
  return outermost;
}

bool works_in_folder(const RunSpec& spec) {
  return spec.builds || (spec.works_in_folder && spec.shown_files.empty());
}

void add_limits(const RunSpec& spec, const SandboxSettings& settings, Spawn& spawn) {
  keeper::Setup& setup = spawn.setup;
  setup.processes = max_processes;
  setup.open_files = max_open_files;
  setup.file_bytes =
      std::max(spec.file_bytes, spec.builds || spec.trusted ? max_build_bytes : max_scratch_bytes);
  setup.address_space_bytes = address_space_bytes(spec.limits);
  setup.niceness = niceness;
  spawn.max_wall_time = 30 * spec.limits.cpu_time + std::chrono::minutes(1);
  if (!spec.fifo_folder.empty()) {
    for (const auto& fifo : fs::directory_iterator(spec.fifo_folder))
      spawn.input_fifos.insert(id_of(fifo).value());
  }
  if (settings.cgroup.empty()) return;
  spawn.cgroup = std::make_unique<Cgroup>(settings.cgroup, spec.limits.memory_mib, max_processes);
  spawn.extra_descriptors.push_back(spawn.cgroup->open_procs_file());
}

}  // namespace parley::sandbox
