#include "server/sandbox/keeper/warden.hpp"

#include <sys/ptrace.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iterator>

#include "server/sandbox/keeper/scratch.hpp"

namespace parley::sandbox::keeper {
namespace {

constexpr std::chrono::milliseconds scratch_interval(20);
constexpr std::chrono::milliseconds starting_time(10);
constexpr long tracing_options =
    tree_tracing | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL;
// From its first thread or file on. A thread that calls exec takes its leader's id, and without a
// stop there, it could be let go on in the leader's place. Nameless files end with their process.
constexpr long closer_tracing = tracing_options | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT;
constexpr int end_of_call = SIGTRAP | 0x80;

// The keeper can wait for exactly those that it traces. Until it has, nobody else gets their ids.
bool is_in_tree(pid_t thread) {
  siginfo_t unused{};
  return thread > 0 && waitid(P_PID, static_cast<id_t>(thread), &unused,
                              WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

// Not if it runs a file that its user may not read.
bool can_be_watched(pid_t thread) {
  return Found("/proc/" + std::to_string(thread) + "/exe", true).exists();
}

long name_machine(const StoppedCall& call) {
  utsname names{};
  uname(&names);
  std::strncpy(names.nodename, host_name, sizeof names.nodename);
  return call.write(0, &names, sizeof names) ? 0 : -EFAULT;
}

std::chrono::nanoseconds keepers_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

Warden::Warden(const Request& request, pid_t program, SharedCore& core)
    : request_(request),
      program_(program),
      core_(core),
      threads_{program},
      earlier_cpu_time_(keepers_cpu_time()) {}

bool Warden::trace(pid_t program) {
  return ptrace(PTRACE_SEIZE, program, nullptr, tracing_options) == 0;
}

void Warden::on_stop(pid_t thread, int status) {
  threads_.insert(thread);
  const int event = status >> 16;
  if (is_killing_) {
    kill(thread, SIGKILL);  // and no call of its is made
  } else if (event == PTRACE_EVENT_SECCOMP) {
    return decide_call(thread);
  } else if (event == PTRACE_EVENT_EXEC) {
    changed_calls_.erase(thread);
    if (!can_be_watched(thread)) kill(thread, SIGKILL);
  } else if (event == PTRACE_EVENT_EXIT) {
    measure_scratch();
  } else if (event >= PTRACE_EVENT_FORK && event <= PTRACE_EVENT_CLONE) {
    unsigned long child = 0;
    if (ptrace(PTRACE_GETEVENTMSG, thread, nullptr, &child) == 0)
      threads_.insert(static_cast<pid_t>(child));
  } else if (WSTOPSIG(status) == end_of_call) {
    if (const auto changed = changed_calls_.extract(thread)) changed.mapped().restore();
    ptrace(PTRACE_CONT, thread, nullptr, 0L);
    return;
  }
  Overseer::on_stop(thread, status);
}

void Warden::decide_call(pid_t thread) {
  StoppedCall call(thread);
  const auto* kind = std::ranges::find(watched_calls, call.number(), &WatchedCall::number);
  Answer answer = -ENOSYS;
  if (kind != watched_calls.end()) {
    answer = kind->action >= Action::signal ? decide_process_call(kind->action, call)
                                            : decide_file_call(*kind, call, request_);
  }
  if (answer.value_or(0) >= 0 &&
      (kind->action == Action::start || may_change_folder(*kind, call))) {
    (kind->action == Action::start ? has_started_more_ : has_used_scratch_) = true;
    ptrace(PTRACE_SETOPTIONS, thread, nullptr, closer_tracing);
  }
  if (answer) call.answer(*answer);
  const bool stops_again = !answer && call.is_changed();
  if (stops_again) changed_calls_.insert_or_assign(thread, call);
  ptrace(stops_again ? PTRACE_SYSCALL : PTRACE_CONT, thread, nullptr, 0L);
}

// The program starts a process group of its own, and can join no stranger's.
Answer Warden::decide_process_call(Action action, const StoppedCall& call) {
  const auto is_ours = [](int id) { return id == 0 || is_in_tree(id); };
  const auto is_our_group = [&](long id) {
    return std::ranges::any_of(
        threads_, [&](pid_t thread) { return getpgid(thread) == id && is_in_tree(thread); });
  };
  const auto allow_if = [](bool holds, int error) { return holds ? Answer() : Answer(-error); };
  if (action == Action::start || action == Action::ask_cores) core_.end(program_);
  const int first = call.int_argument(0);
  switch (action) {
    case Action::signal: {
      const long id = std::abs(long{first});
      if (first < 0 ? id != 1 && is_our_group(id) : is_ours(first)) return std::nullopt;
      // One that has ended takes any signal, until its parent has waited for it.
      const auto ended = static_cast<pid_t>(id);
      return threads_.contains(ended) && kill(ended, 0) == 0 ? 0 : -ESRCH;
    }
    case Action::join_group:
      return allow_if(is_ours(call.int_argument(1)) || is_our_group(call.int_argument(1)), EPERM);
    case Action::read_clock:
      return allow_if(is_ours(~(first >> 3)), EINVAL);  // as the kernel packs an id into a clock's
    case Action::name_machine:
      return name_machine(call);
    case Action::start:
      return allow_if(count_threads() < request_.head.setup.processes, EAGAIN);
    default:
      return allow_if(is_ours(first), ESRCH);
  }
}

// One that has ended counts until its parent has waited for it, since it holds an id until then.
std::size_t Warden::count_threads() {
  std::erase_if(threads_, [](pid_t thread) { return kill(thread, 0) != 0; });
  return threads_.size();
}

void Warden::measure_scratch() {
  if (!has_used_scratch_) return;
  std::set<pid_t> living;
  std::ranges::copy_if(threads_, std::inserter(living, living.end()), is_in_tree);
  if (is_overfull(request_.scratch_folder, living, request_.head.scratch_bytes))
    has_filled_scratch_ = true;
}

bool Warden::objects() {
  const auto now = std::chrono::steady_clock::now();
  if (now >= started_at_ + starting_time) core_.end(program_);
  if (now >= checked_at_ + scratch_interval) {
    measure_scratch();
    // An honest program that only makes watched calls costs its keeper about twice its own time.
    const std::chrono::seconds most_work(2 * request_.head.setup.cpu_seconds);
    has_worn_out_keeper_ = keepers_cpu_time() - earlier_cpu_time_ > most_work;
    checked_at_ = std::chrono::steady_clock::now();
  }
  // Each thread may start one more at the same moment. Only `launching_flags` lead past that.
  const std::size_t most = 2 * request_.head.setup.processes;
  return has_filled_scratch_ || has_worn_out_keeper_ ||
         (threads_.size() > most && count_threads() > most);
}

int Warden::patience_ms() const {
  if (core_.is_shared()) return static_cast<int>(starting_time.count());
  return has_used_scratch_ ? static_cast<int>(scratch_interval.count()) : -1;
}

void Warden::kill_all() {
  if (!is_killing_) measure_scratch();
  is_killing_ = true;
  for (const pid_t thread : threads_) {
    if (is_in_tree(thread)) kill(thread, SIGKILL);
  }
}

void Warden::add_to(Report& report) {
  measure_scratch();
  report.has_marked_keeper = has_used_scratch_ || has_started_more_;
  if (has_worn_out_keeper_)
    report.cpu_microseconds +=
        static_cast<std::int64_t>(request_.head.setup.cpu_seconds) * 1'000'000;
  report.filled_scratch_folder = has_filled_scratch_;
}

}  // namespace parley::sandbox::keeper
