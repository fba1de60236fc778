#include "server/sandbox/bubblewrap.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <utility>

#include "server/sandbox/confinement.hpp"
#include "server/sandbox/keeper/request.hpp"
#include "server/sandbox/syscall_filter.hpp"

namespace parley::sandbox {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Root is exempt from the limit on processes. So under a root server, each run is a user of its own
// from this range, which Debian reserves and gives to nobody.
constexpr std::uint32_t first_run_user = 65000;
constexpr std::uint32_t run_users = 500;

constexpr const char* keeper_path = "/keeper";

// With no /proc, it holds just the three standard files of the run.
constexpr const char* descriptor_folder = "/dev/fd";

constexpr std::array<std::pair<const char*, const char*>, 5> device_links = {{{"shm", "/tmp"},
                                                                              {"random", "urandom"},
                                                                              {"stdin", "fd/0"},
                                                                              {"stdout", "fd/1"},
                                                                              {"stderr", "fd/2"}}};

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

bool is_root() { return geteuid() == 0; }

// Whatever the server's umask is, the user of a run must be able to read these.
void open_to_all(const fs::path& folder, fs::perms extra = fs::perms::none) {
  using enum fs::perms;
  fs::permissions(folder, others_read | others_exec | extra, fs::perm_options::add);
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_symlink()) continue;
    const bool runs = (entry.status().permissions() & owner_exec) != none;
    fs::permissions(entry, others_read | (runs ? others_exec : none) | extra,
                    fs::perm_options::add);
  }
}

// What this user may not read is left out, as no program could read it either.
void copy_readable(const fs::path& from, const fs::path& to) {
  if (fs::is_symlink(from)) return fs::copy_symlink(from, to);
  if (access(from.c_str(), R_OK) != 0) return;
  if (fs::is_regular_file(from)) fs::copy_file(from, to);
  if (!fs::is_directory(from)) return;
  fs::create_directory(to);
  for (const auto& entry : fs::directory_iterator(from))
    copy_readable(entry, to / entry.path().filename());
}

// Copies what the toolchains need of /etc, which costs nothing for each run, as a mount would.
void copy_settings(const fs::path& etc, const std::vector<Toolchain>& toolchains) {
  fs::create_directories(etc);
  for (const fs::path& path : settings_in_etc(toolchains))
    copy_readable(path, etc / path.filename());
}

// Lays out the sandbox's root folder, and gives the mounts that fill it.
Words make_root(const fs::path& root) {
  for (const char* folder : {descriptor_folder, precompiled_path, program_folder, "/tmp"}) {
    fs::create_directories(root.string() + folder);
  }
  fs::copy_file(base::sibling_program(keeper::program_name), root.string() + keeper_path);
  for (const auto& [name, target] : device_links) fs::create_symlink(target, root / "dev" / name);

  Words mounts = {"--ro-bind", root.string(), "/"};
  for (const std::string path : system_folders) {
    if (fs::is_symlink(path)) {
      fs::copy_symlink(path, root.string() + path);
    } else if (fs::exists(path)) {
      fs::create_directory(root.string() + path);
      append(mounts, {"--ro-bind", path, path});
    }
  }
  for (const std::string device : devices) {
    base::write_file(root.string() + device, "");
    append(mounts, {"--dev-bind", device, device});
  }
  open_to_all(root);
  return mounts;
}

Words hiding_mounts(const SandboxSettings& settings) {
  Words mounts;
  for (const fs::path& secret : secrets_in_toolchain(settings)) {
    const std::string path = secret.string();
    append(mounts, fs::is_directory(secret) ? Words{"--tmpfs", path, "--remount-ro", path}
                                            : Words{"--ro-bind", "/dev/null", path});
  }
  return mounts;
}

// Fills `folder`, but for the pipes that the process names there, and gives the mounts that show
// it.
Words show_descriptors(const RunSpec& spec, const fs::path& folder) {
  open_to_all(folder);
  Words mounts = {"--ro-bind", folder.string(), descriptor_folder};
  if (spec.wiring == Wiring::side) {
    fs::create_symlink("/dev/null", folder / "0");
    fs::create_symlink("2", folder / "1");
  } else if (!spec.input_file.empty()) {
    if (is_root()) fs::permissions(spec.input_file, fs::perms::others_read, fs::perm_options::add);
    base::write_file(folder / "0", "");
    append(mounts, {"--ro-bind", spec.input_file.string(), std::string(descriptor_folder) + "/0"});
  }
  return mounts;
}

// The mounts that put a run's files and FIFOs into its scratch folder.
Words show_files(const RunSpec& spec) {
  using enum fs::perms;
  Words mounts;
  for (const auto& [name, path, is_writable] : spec.shown_files) {
    if (is_root())
      fs::permissions(path, others_read | (is_writable ? others_write : none),
                      fs::perm_options::add);
    // Left to itself, bubblewrap would close these folders to the run's user.
    fs::path folder = "/tmp";
    for (const fs::path& part : fs::path(name).parent_path())
      append(mounts, {"--perms", "0777", "--dir", (folder /= part).string()});
    append(mounts, {is_writable ? "--bind" : "--ro-bind", path.string(), "/tmp/" + name});
  }
  if (!spec.fifo_folder.empty()) {
    open_to_all(spec.fifo_folder, others_write);
    append(mounts, {"--ro-bind", spec.fifo_folder.string(), fifo_folder});
  }
  return mounts;
}

}  // namespace

Bubblewrap::Bubblewrap(const fs::path& folder, SandboxSettings settings,
                       const std::vector<Toolchain>& toolchains)
    : settings_(prepare_for_runs(std::move(settings))),
      folder_(folder),
      root_(folder / "root"),
      running_filter_(folder / "running.bpf"),
      building_filter_(folder / "building.bpf"),
      environment_(environment_for(toolchains)),
      starts_(static_cast<std::uint32_t>(getpid())) {
  copy_settings(root_ / "etc", toolchains);
  toolchain_mounts_ = make_root(root_);
  base::write_file(running_filter_, syscall_filter(Purpose::running));
  base::write_file(building_filter_, syscall_filter(Purpose::building));
}

Words Bubblewrap::bubblewrap_command(const RunSpec& spec,
                                     const std::filesystem::path& pipe_folder) const {
  // The keeper is process 1, so the sandbox ends with it, and nothing inside can signal it.
  Words command = {bubblewrap_path,
                   "--unshare-pid",
                   "--unshare-net",
                   "--unshare-ipc",
                   "--unshare-uts",
                   "--hostname",
                   keeper::host_name,
                   "--as-pid-1",
                   "--die-with-parent",
                   "--seccomp",
                   std::to_string(keeper::first_extra_fd),
                   "--cap-drop",
                   "ALL"};
  append(command, is_root() ? Words{"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID",
                                    "--cap-add", "CAP_KILL"}
                            : Words{"--unshare-user"});
  append(command, toolchain_mounts_);
  append(command, hiding_mounts(settings_));
  append(command, show_descriptors(spec, pipe_folder));
  append(command, {"--size", std::to_string(spec.builds ? max_build_bytes : max_scratch_bytes),
                   "--perms", "1777", "--tmpfs", "/tmp"});
  if (!spec.folder.empty()) {
    append(command, {spec.builds ? "--bind" : "--ro-bind", spec.folder.string(), program_folder});
  }
  if (!spec.case_folder.empty())
    append(command, {"--bind", spec.case_folder.string(), case_folder});
  append(command, show_files(spec));
  append(command, {"--chdir", works_in_folder(spec) ? program_folder : "/tmp", "--"});
  return command;
}

Process Bubblewrap::start(const RunSpec& spec) const {
  if (spec.builds && is_root()) open_to_all(spec.folder, fs::perms::others_write);
  if (!spec.case_folder.empty() && is_root())
    open_to_all(spec.case_folder, fs::perms::others_write);
  Spawn spawn = keeper_spawn(spec, keeper_path, program_folder);
  spawn.pipe_folder = std::make_unique<base::TemporaryFolder>(folder_);
  const Words prefix = bubblewrap_command(spec, spawn.pipe_folder->path());
  spawn.command.insert(spawn.command.begin(), prefix.begin(), prefix.end());
  spawn.levels_of_keepers = 2;
  spawn.environment = environment_;
  const fs::path& filter = spec.builds || spec.trusted ? building_filter_ : running_filter_;
  spawn.extra_descriptors.emplace_back(open(filter.c_str(), O_RDONLY | O_CLOEXEC));
  add_limits(spec, settings_, spawn);
  if (spawn.cgroup) spawn.setup.cgroup_fd = keeper::first_extra_fd + 1;
  if (is_root()) {
    spawn.setup.user = first_run_user + starts_++ % run_users;
  } else {
    ++spawn.setup.processes;  // the keeper is of the same user
  }
  return Process(std::move(spawn));
}

}  // namespace parley::sandbox
