#include "server/sandbox/isolation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <utility>

#include "protocol/text.hpp"
#include "server/sandbox/bubblewrap.hpp"
#include "server/sandbox/keeper/stopped_call.hpp"
#include "server/sandbox/landlock.hpp"
#include "server/sandbox/run.hpp"

namespace parley::sandbox {
namespace {

namespace fs = std::filesystem;

// $0 is a file outside, and $1 the judge's process.
constexpr const char* trial_script = R"sh(
  echo kept > /dev/shm/note && cd /tmp && read -r note < note && [ "$note" = kept ] && [ -s note ] ||
    { echo "it has no /tmp of its own"; exit 1; }
  ! [ -e "$0" ] || { echo "it sees the server's files"; exit 1; }
  [ "$1" -le 2 ] || ! kill -0 "$1" 2>/dev/null || { echo "it can signal the server"; exit 1; }
)sh";

std::string forced_mechanism;

struct Mechanism {
  const char* name;
  // What it lacks here, with the remedy, as far as that is known without trying.
  std::optional<std::string> (*lack)();
  std::unique_ptr<Isolation> (*make)(const fs::path&, const SandboxSettings&,
                                     const std::vector<Toolchain>&);
  const char* remedy;  // if it fails its trial
};

template <class Kind>
std::unique_ptr<Isolation> make(const fs::path& folder, const SandboxSettings& settings,
                                const std::vector<Toolchain>& toolchains) {
  return std::make_unique<Kind>(folder, settings, toolchains);
}

std::optional<std::string> what_landlock_lacks() {
  if (!keeper::knows_processor) return "Landlock is used only on x86-64 and ARM64";
  const int abi = landlock_abi();
  if (abi >= min_landlock_abi) return std::nullopt;
  return fmt::format(
      "Landlock needs ABI {}, and here there is {}. Use Linux 5.19 or later with landlock in its "
      "boot parameter lsm, and Docker 23 or later",
      min_landlock_abi, abi == 0 ? "none" : std::to_string(abi));
}

std::optional<std::string> what_bubblewrap_lacks() {
  if (access(bubblewrap_path, X_OK) == 0) return std::nullopt;
  return "bubblewrap needs /usr/bin/bwrap. Install Debian's package bubblewrap";
}

constexpr std::array<Mechanism, 2> all_mechanisms = {
    {{"landlock", what_landlock_lacks, make<Landlock>,
      "Let the server trace its own children: kernel.yama.ptrace_scope at most 1, and no debugger "
      "on it. Its own user must be able to reach its folders"},
     {"bubblewrap", what_bubblewrap_lacks, make<Bubblewrap>,
      "Run the server as an ordinary user, and allow user namespaces with sysctl: "
      "user.max_user_namespaces above 0 and, where they exist, kernel.unprivileged_userns_clone=1 "
      "and kernel.apparmor_restrict_unprivileged_userns=0. In Docker, add `--security-opt "
      "seccomp=docker/seccomp.json --security-opt apparmor=unconfined`"}}};

// Why it does not pass, if it does not.
std::optional<std::string> failure_in_trial(const Isolation& sandbox, const fs::path& folder) try {
  const fs::path secret = absolute(folder) / "secret";
  base::write_file(secret, "");
  const Ending ending = run_to_end(
      sandbox, {.command = {"/bin/sh", "-c", trial_script, secret, std::to_string(getpid())},
                .limits = {std::chrono::seconds(5), 64}});
  if (ending.is_clean()) return std::nullopt;
  return "a trivial program failed in it. " + ending.debug_output;
} catch (const std::exception& failure) {
  // Bubblewrap's own words, if it had any, without those of the layers above it.
  const std::string_view words = failure.what();
  const std::size_t at = words.find("bwrap: ");
  return std::string(at == std::string_view::npos ? words : words.substr(at));
}

std::string problem_of(const Mechanism& mechanism, const SandboxSettings& settings,
                       std::string_view cause) {
  std::string remedy = mechanism.remedy;
  if (!settings.cgroup.empty() && !cause.starts_with("bwrap: ")) {
    remedy = fmt::format(
        "Delegate {} to the server's user and start the server in a cgroup of that same "
        "delegation, or leave out --cgroup",
        settings.cgroup.string());
  }
  cause = cause.substr(0, cause.find_last_not_of(" \n") + 1);
  return fmt::format("{} cannot start ({}). {}", mechanism.name,
                     protocol::printable(protocol::shorten(cause, 400)), remedy);
}

}  // namespace

std::vector<std::string> mechanisms() { return {all_mechanisms[0].name, all_mechanisms[1].name}; }

void force_mechanism(const std::string& name) { forced_mechanism = name; }

Choice choose_isolation(const fs::path& folder, const SandboxSettings& settings,
                        const std::vector<Toolchain>& toolchains) {
  if (access("/proc/thread-self/children", R_OK) != 0) {
    throw NoIsolation(
        "the kernel does not list a process's children, so limits could not be enforced. Use a "
        "kernel with CONFIG_PROC_CHILDREN, as Debian's is");
  }
  std::vector<std::string> problems;
  for (const Mechanism& mechanism : all_mechanisms) {
    if (!forced_mechanism.empty() && forced_mechanism != mechanism.name) continue;
    if (const auto lack = mechanism.lack()) {
      problems.push_back(*lack);
      continue;
    }
    const fs::path own_folder = folder / mechanism.name;
    create_directories(own_folder);
    auto sandbox = mechanism.make(own_folder, settings, toolchains);
    if (const auto cause = failure_in_trial(*sandbox, own_folder)) {
      problems.push_back(problem_of(mechanism, settings, *cause));
      continue;
    }
    std::string reason =
        fmt::format("the quickest, and whole with this kernel's ABI {}", landlock_abi());
    if (!problems.empty()) reason = "since " + problems.front();
    if (!forced_mechanism.empty()) reason = "as --sandbox asks";
    return {std::move(sandbox), mechanism.name, reason};
  }
  throw NoIsolation(fmt::format("{}{}", forced_mechanism.empty() ? "neither sandbox works: " : "",
                                fmt::join(problems, ". Or else: ")));
}

}  // namespace parley::sandbox
