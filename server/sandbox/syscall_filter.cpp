#include "server/sandbox/syscall_filter.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <set>
#include <sstream>
#include <system_error>
#include <vector>

#include "server/base/files.hpp"
#include "server/sandbox/keeper/watched_calls.hpp"

namespace parley::sandbox {
namespace {

// Left out on purpose: sockets, System V and POSIX IPC, keyrings, file locks, inotify, memfd
// (memory that no sample sees), mincore and fadvise (the page cache), io_uring, mounts and
// namespaces.
constexpr const char* always_allowed = R"(
  read readv pread64 preadv write writev pwrite64 pwritev lseek
  open openat creat close close_range dup dup2 dup3 pipe pipe2 eventfd2 sendto recvfrom shutdown
  getsockname getsockopt stat lstat fstat newfstatat statx access faccessat faccessat2 readlink
  readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename
  renameat renameat2 link linkat symlink symlinkat mknod mknodat truncate ftruncate fsync fdatasync
  poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
  brk mmap munmap mremap mprotect msync membarrier
  fork vfork execve wait4 waitid exit exit_group kill tkill tgkill setpgid getpgid getpgrp getsid
  futex set_tid_address set_robust_list rseq arch_prctl sched_yield sched_getaffinity sched_getparam
  sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu getpriority
  rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
  signalfd4 restart_syscall pause alarm setitimer getitimer timer_create timer_settime timer_delete
  nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage getrlimit
  setrlimit
  getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups
  setgroups setresuid setresgid statfs fstatfs uname sysinfo getrandom
)";

// A program could leave a note in the times or the mode of /dev/null, which sandboxes share.
// Even sendfile marks the device that it reads as accessed.
constexpr const char* allowed_for_building =
    "chmod fchmod fchmodat utimensat sendfile copy_file_range";

constexpr scmp_datum_t namespace_flags = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS |
                                         CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET;

constexpr scmp_arg_cmp stays_in_sandbox{0, SCMP_CMP_MASKED_EQ, namespace_flags | CLONE_UNTRACED, 0};

// ENOSYS makes the C library fall back from clone3, whose flags a filter cannot see, to clone.
constexpr std::uint32_t refusal = SCMP_ACT_ERRNO(ENOSYS);

// The keeper is process 1 of the sandbox.
constexpr scmp_datum_t program_pid = 2;

void check(int result) {
  if (result < 0) throw std::system_error(-result, std::generic_category(), "libseccomp failed");
}

class Filter {
 public:
  // A tree, not a list: at each start, the kernel tries the filter on the number of every call.
  Filter() { check(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2)); }

  // Each name that this architecture has. With a condition, only where that holds.
  void allow(const std::string& names, const std::vector<scmp_arg_cmp>& condition = {}) {
    std::istringstream list(names);
    for (std::string name; list >> name;) {
      const int number = seccomp_syscall_resolve_name(name.c_str());
      if (number >= 0 && !settled_.contains(number)) add(SCMP_ACT_ALLOW, number, condition);
    }
  }

  // No later `allow` changes what becomes of this call.
  void settle(long number, std::uint32_t action, const std::vector<scmp_arg_cmp>& condition = {}) {
    settled_.insert(number);
    if (action != refusal) add(action, static_cast<int>(number), condition);
  }

  void allow_values(const std::string& name, unsigned argument,
                    std::initializer_list<scmp_datum_t> values) {
    for (const scmp_datum_t value : values) allow(name, {{argument, SCMP_CMP_EQ, value, 0}});
  }

  std::string program() const {
    const base::Descriptor file(memfd_create("filter", MFD_CLOEXEC));
    check(seccomp_export_bpf(context_.get(), file.get()));
    return base::read_file("/proc/self/fd/" + std::to_string(file.get()), 1 << 20).value();
  }

 private:
  void add(std::uint32_t action, int number, const std::vector<scmp_arg_cmp>& condition) {
    check(seccomp_rule_add_array(context_.get(), action, number,
                                 static_cast<unsigned>(condition.size()), condition.data()));
  }

  std::unique_ptr<void, void (*)(void*)> context_{seccomp_init(refusal), seccomp_release};
  std::set<long> settled_;
};

void watch(Filter& filter, const keeper::WatchedCall& call) {
  constexpr std::uint32_t stop = SCMP_ACT_TRACE(0);
  constexpr scmp_datum_t sign = 1U << 31U;
  const auto unless_zero = [&](unsigned argument) {
    filter.settle(call.number, SCMP_ACT_ALLOW, {{argument, SCMP_CMP_EQ, 0, 0}});
    filter.settle(call.number, stop, {{argument, SCMP_CMP_NE, 0, 0}});
  };
  if (call.action == keeper::Action::ask_process) return unless_zero(0);
  if (call.action == keeper::Action::join_group) return unless_zero(1);
  if (call.action == keeper::Action::read_clock) {
    filter.settle(call.number, SCMP_ACT_ALLOW, {{0, SCMP_CMP_MASKED_EQ, sign, 0}});
    return filter.settle(call.number, stop, {{0, SCMP_CMP_MASKED_EQ, sign, sign}});
  }
  if (call.number != SYS_clone) return filter.settle(call.number, stop);
  filter.settle(call.number, SCMP_ACT_ALLOW, {{0, SCMP_CMP_EQ, keeper::launching_flags, 0}});
  filter.settle(call.number, stop, {stays_in_sandbox});
}

// What namespaces and mounts would see to.
void do_without_namespaces(Filter& filter) {
  for (const keeper::WatchedCall& call : keeper::watched_calls) watch(filter, call);
  filter.settle(SYS_statx, refusal);  // all fall back to stat
  // With an address, one of a pair of sockets could reach any of the machine's.
  filter.settle(SYS_sendto, SCMP_ACT_ALLOW, {{4, SCMP_CMP_EQ, 0, 0}});
  filter.settle(SYS_getpriority, SCMP_ACT_ALLOW,
                {{0, SCMP_CMP_EQ, PRIO_PROCESS, 0}, {1, SCMP_CMP_EQ, 0, 0}});
  // Nothing that a program writes needs the server's disk.
  for (const long number : {SYS_fsync, SYS_fdatasync}) filter.settle(number, SCMP_ACT_ERRNO(0));
  filter.settle(SYS_msync, SCMP_ACT_ERRNO(0), {{2, SCMP_CMP_MASKED_EQ, MS_SYNC, MS_SYNC}});
  filter.settle(SYS_msync, SCMP_ACT_ALLOW, {{2, SCMP_CMP_MASKED_EQ, MS_SYNC, 0}});
  filter.settle(SYS_landlock_restrict_self, SCMP_ACT_ALLOW);
}

}  // namespace

std::string syscall_filter(Purpose purpose) {
  Filter filter;
  if (purpose == Purpose::watched) do_without_namespaces(filter);
  filter.settle(SYS_fallocate, SCMP_ACT_ERRNO(EOPNOTSUPP));  // Go's linker bears no ENOSYS
  filter.allow(always_allowed);
  if (purpose != Purpose::running) filter.allow(allowed_for_building);
  filter.allow("clone", {stays_in_sandbox});
  if (purpose == Purpose::running) {
    // For the keeper. A process has one tracer, so these are of no use to the program, and none of
    // them reads or changes a process.
    filter.allow("ptrace", {{0, SCMP_CMP_EQ, PTRACE_SEIZE, 0}, {1, SCMP_CMP_EQ, program_pid, 0}});
    filter.allow_values("ptrace", 0, {PTRACE_CONT, PTRACE_LISTEN});
  }
  filter.allow_values("fcntl", 1,
                      {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ});
  filter.allow_values("ioctl", 1, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
  filter.allow_values("madvise", 2,
                      {MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTNEED,
                       MADV_FREE, MADV_HUGEPAGE, MADV_NOHUGEPAGE});
  filter.allow_values("prctl", 0,
                      {PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER});
  filter.allow_values("socketpair", 0, {AF_UNIX});
  // On itself only, never on the keeper.
  filter.allow_values("prlimit64", 0, {0});
  filter.allow("setpriority", {{0, SCMP_CMP_EQ, PRIO_PROCESS, 0}, {1, SCMP_CMP_EQ, 0, 0}});
  return filter.program();
}

}  // namespace parley::sandbox
