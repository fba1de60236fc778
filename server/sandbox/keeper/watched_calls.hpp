// The system calls that reach past a program's own tree in ways that Landlock does not see. The
// filter stops a program at each, and its keeper decides.
#pragma once

#include <sched.h>
#include <sys/syscall.h>

#include <array>
#include <csignal>
#include <cstdint>

namespace parley::sandbox::keeper {

enum class Action : std::uint8_t {
  // The kernel makes these, with the real path, and Landlock guards them.
  use,
  open,
  make,
  make_link,  // whose first argument is its target
  remove,
  move,
  link,
  // The keeper makes these, since a second thread could change a path once it has been checked.
  stat,
  stat_link,
  read_link,
  truncate,
  set_mode,
  set_times,
  name_folder,
  // These are about processes, or the machine.
  signal,
  signal_thread,
  ask_process,  // 0 is the caller, which needs no watching
  ask_cores,
  join_group,
  read_clock,  // only the clock of a process needs watching
  start,
  name_machine,
};

inline constexpr int absent = -1;

// Which arguments name a file.
struct FileArguments {
  int folder = absent;  // a descriptor
  int path = absent;
};

struct WatchedCall {
  long number = 0;
  Action action = Action::use;
  FileArguments file;
  int flags = absent;
  FileArguments second_file;
};

inline constexpr FileArguments by_path{absent, 0};
inline constexpr FileArguments by_descriptor{0, absent};
inline constexpr FileArguments by_both{0, 1};

inline constexpr auto watched_calls = std::to_array<WatchedCall>({
#ifdef SYS_open
    {SYS_open, Action::open, by_path, 1},
    {SYS_creat, Action::open, by_path},
    {SYS_access, Action::use, by_path},
    {SYS_mkdir, Action::make, by_path},
    {SYS_mknod, Action::make, by_path},
    {SYS_symlink, Action::make_link, {absent, 1}},
    {SYS_rmdir, Action::remove, by_path},
    {SYS_unlink, Action::remove, by_path},
    {SYS_rename, Action::move, by_path, absent, {absent, 1}},
    {SYS_link, Action::link, by_path, absent, {absent, 1}},
    {SYS_stat, Action::stat, by_path},
    {SYS_lstat, Action::stat_link, by_path},
    {SYS_readlink, Action::read_link, by_path},
    {SYS_chmod, Action::set_mode, by_path},
    {SYS_fork, Action::start},
    {SYS_vfork, Action::start},
#endif
    {SYS_openat, Action::open, by_both, 2},
    {SYS_faccessat, Action::use, by_both},
    {SYS_faccessat2, Action::use, by_both, 3},
    {SYS_chdir, Action::use, by_path},
    {SYS_execve, Action::use, by_path},
    {SYS_statfs, Action::use, by_path},
    {SYS_mkdirat, Action::make, by_both},
    {SYS_mknodat, Action::make, by_both},
    {SYS_symlinkat, Action::make_link, {1, 2}},
    {SYS_unlinkat, Action::remove, by_both},
    {SYS_renameat, Action::move, by_both, absent, {2, 3}},
    {SYS_renameat2, Action::move, by_both, absent, {2, 3}},
    {SYS_linkat, Action::link, by_both, absent, {2, 3}},
    {SYS_newfstatat, Action::stat, by_both, 3},
    {SYS_fstat, Action::stat, by_descriptor},
    {SYS_readlinkat, Action::read_link, by_both},
    {SYS_truncate, Action::truncate, by_path},
    {SYS_fchmod, Action::set_mode, by_descriptor},
    {SYS_fchmodat, Action::set_mode, by_both},
    {SYS_utimensat, Action::set_times, by_both, 3},
    {SYS_getcwd, Action::name_folder},
    {SYS_kill, Action::signal},
    {SYS_tkill, Action::signal_thread},
    {SYS_tgkill, Action::signal_thread},
    {SYS_getpgid, Action::ask_process},
    {SYS_getsid, Action::ask_process},
    {SYS_sched_getaffinity, Action::ask_cores},
    {SYS_sched_getparam, Action::ask_process},
    {SYS_sched_getscheduler, Action::ask_process},
    {SYS_setpgid, Action::join_group},
    {SYS_clock_gettime, Action::read_clock},
    {SYS_clock_getres, Action::read_clock},
    {SYS_clock_nanosleep, Action::read_clock},
    {SYS_timer_create, Action::read_clock},
    {SYS_clone, Action::start},
    {SYS_uname, Action::name_machine},
});

// With just these flags, clone is not watched: that is how a keeper starts a program.
inline constexpr int launching_flags = CLONE_VM | SIGCHLD;

}  // namespace parley::sandbox::keeper
