#include "server/sandbox/process_tree.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <iterator>
#include <limits>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "server/base/files.hpp"

namespace parley::sandbox {
namespace {

namespace fs = std::filesystem;

// A process may end at any moment, and its files then read as empty.
std::string read_proc(const fs::path& path) { return base::read_file(path, 1 << 16).value_or(""); }

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// The fields of a `stat` file, by their numbers in proc(5).
class Stat {
 public:
  explicit Stat(const fs::path& folder) {
    const std::string text = read_proc(folder / "stat");
    fields_ = words_of(text.substr(text.rfind(')') + 1));  // the name before it may hold anything
  }

  char state() const { return fields_.empty() ? 'X' : fields_[0][0]; }
  std::int64_t own_ticks() const { return number(14) + number(15); }
  std::int64_t reaped_ticks() const { return number(16) + number(17); }

 private:
  std::int64_t number(std::size_t field) const {
    return field - 3 < fields_.size() ? std::atoll(fields_[field - 3].c_str()) : 0;
  }

  std::vector<std::string> fields_;
};

std::int64_t kib_after(const std::string& text, std::string_view label) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::atoll(text.c_str() + at + label.size());
}

std::vector<fs::path> threads_of(pid_t process) {
  std::vector<fs::path> threads;
  std::error_code gone;
  for (fs::directory_iterator next(fmt::format("/proc/{}/task", process), gone), end; next != end;
       next.increment(gone)) {
    threads.push_back(next->path());
  }
  return threads;
}

enum class Wait : std::uint8_t { our_input, any_input, relative, timer, other };

Wait wait_of(const fs::path& thread, const std::set<FileId>& inputs) {
  const auto call = words_of(read_proc(thread / "syscall"));
  if (call.size() < 2) return Wait::other;
  switch (std::atol(call[0].c_str())) {
    case SYS_read:
    case SYS_readv: {
      const auto descriptor = std::to_string(std::strtol(call[1].c_str(), nullptr, 16));
      const auto file = id_of(thread / "fd" / descriptor);
      return file && inputs.contains(*file) ? Wait::our_input : Wait::other;
    }
#ifdef SYS_poll
    case SYS_poll:
    case SYS_select:
    case SYS_epoll_wait:
#endif
    case SYS_ppoll:
    case SYS_pselect6:
    case SYS_epoll_pwait:
      return Wait::any_input;
    case SYS_wait4:
    case SYS_waitid:
      return Wait::relative;
    case SYS_nanosleep:
    case SYS_clock_nanosleep:
      return Wait::timer;
    default:
      return Wait::other;
  }
}

bool is_at_work(char state) { return state == 'R' || state == 'D'; }

Activity activity_of(const std::vector<fs::path>& threads, pid_t keeper,
                     const std::set<FileId>& inputs) {
  std::set<Wait> waits;
  for (const fs::path& thread : threads) {
    const char state = Stat(thread).state();
    if (is_at_work(state)) return Activity::working;
    if (state == 't') {
      // It may only be waiting for its keeper's turn on a busy machine.
      if (is_at_work(Stat(fmt::format("/proc/{}", keeper)).state()) || Stat(thread).state() != 't')
        return Activity::working;
      waits.insert(Wait::other);  // stopped, though it may be within a call that reads
    } else if (state != 'Z' && state != 'X') {
      waits.insert(wait_of(thread, inputs));
    }
  }
  if (waits.empty()) return Activity::working;  // it is starting or ending
  waits.erase(Wait::relative);
  if (waits == std::set{Wait::our_input}) return Activity::starved;
  const bool reads = waits.contains(Wait::our_input) || waits.contains(Wait::any_input);
  return reads && !waits.contains(Wait::timer) ? Activity::listening : Activity::asleep;
}

// Linux's defaults, which a program in the sandbox cannot change.
constexpr std::int64_t pipe_kib = 64;
constexpr std::int64_t socket_kib = 208;

struct OpenFile {
  pid_t process = 0;
  fs::path link;
};

// A copy of the descriptor, which unlike opening it again changes nothing for its process.
int borrow(const OpenFile& file) {
  const auto handle = static_cast<int>(syscall(SYS_pidfd_open, file.process, 0));
  if (handle < 0) return -1;
  const base::Descriptor process(handle);
  return static_cast<int>(syscall(SYS_pidfd_getfd, handle, std::stoi(file.link.filename()), 0));
}

// One that the kernel will not show is taken to.
bool holds_data(const OpenFile& file) {
  const int number = borrow(file);
  if (number < 0) return errno != EBADF;
  const base::Descriptor copy(number);
  int unread_bytes = 0;
  pollfd readable{number, POLLIN, 0};  // an empty datagram has no bytes
  return (ioctl(number, FIONREAD, &unread_bytes) == 0 && unread_bytes > 0) ||
         (poll(&readable, 1, 0) > 0 && readable.revents == POLLIN);
}

// The memory that processes hold in pipes and sockets, which no figure of a process includes. A
// buffer that holds anything counts as full. Looking into buffers is slow, so this is 0 if they
// cannot be above `room_kib`. Each of `threads` is /proc/PID/task/TID, for one thread of a process.
std::int64_t buffered_kib(const std::vector<fs::path>& threads, std::int64_t room_kib) {
  std::vector<OpenFile> files;
  for (const fs::path& thread : threads) {
    const pid_t process = std::stoi(thread.parent_path().parent_path().filename());
    std::error_code gone;
    for (fs::directory_iterator next(thread / "fd", gone), end; next != end; next.increment(gone)) {
      if (std::stoi(next->path().filename()) > STDERR_FILENO) files.push_back({process, *next});
    }
  }
  if (std::ssize(files) * socket_kib <= room_kib) return 0;

  std::set<FileId> seen;
  std::int64_t sum = 0;
  for (const OpenFile& file : files) {
    struct stat status{};
    if (stat(file.link.c_str(), &status) != 0) continue;
    const bool is_pipe = S_ISFIFO(status.st_mode);
    if (!is_pipe && !S_ISSOCK(status.st_mode)) continue;
    if (seen.emplace(status.st_dev, status.st_ino).second && holds_data(file))
      sum += is_pipe ? pipe_kib : socket_kib;
  }
  return sum;
}

// `memories` has one thread of each process.
std::int64_t memory_kib(const std::vector<fs::path>& memories, std::int64_t limit_kib) {
  std::vector<std::int64_t> resident;
  std::int64_t largest_peak = 0;
  std::int64_t sum = 0;
  for (const fs::path& thread : memories) {
    const std::string status = read_proc(thread / "status");
    largest_peak = std::max(largest_peak, kib_after(status, "\nVmHWM:"));
    sum += resident.emplace_back(kib_after(status, "\nVmRSS:"));
  }
  const std::int64_t buffered = buffered_kib(memories, limit_kib - sum);
  if (sum + buffered > limit_kib && memories.size() > 1) {
    sum = 0;
    for (std::size_t i = 0; i < memories.size(); ++i) {
      const auto rollup = base::read_file(memories[i] / "smaps_rollup", 4096);
      // A process can close this file to others, and then shares nothing.
      sum += rollup ? kib_after(*rollup, "\nPss:") : (errno == EACCES ? resident[i] : 0);
    }
  }
  return std::max(sum + buffered, largest_peak);
}

}  // namespace

std::optional<FileId> id_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

ProcessTree::ProcessTree(pid_t root, int levels_of_keepers, bool has_kept_others,
                         std::set<FileId> inputs)
    : root_(root),
      levels_of_keepers_(levels_of_keepers),
      has_kept_others_(has_kept_others),
      inputs_(std::move(inputs)) {}

Sample ProcessTree::sample(std::int64_t memory_limit_kib) {
  std::vector<fs::path> threads;
  std::vector<fs::path> memories;
  std::int64_t ticks = 0;
  std::int64_t keeper_ticks = 0;
  pid_t keeper = root_;
  // Parents come before their children, so a child that is reaped meanwhile is not counted twice.
  std::vector<std::pair<pid_t, int>> queue = {{root_, 0}};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [process, level] = queue[i];
    const Stat stat(fmt::format("/proc/{}", process));
    if (level == 0) keeper_ticks = stat.own_ticks();
    if (level > 0 || !has_kept_others_) ticks += stat.reaped_ticks();
    const std::vector<fs::path> own_threads = threads_of(process);
    for (const fs::path& thread : own_threads) {
      for (const std::string& child : words_of(read_proc(thread / "children"))) {
        queue.emplace_back(std::stoi(child), level + 1);
      }
    }
    if (level < levels_of_keepers_) keeper = process;
    if (level < levels_of_keepers_ || own_threads.empty()) continue;
    if (first_process_ == 0) first_process_ = process;
    ticks += stat.own_ticks();
    own_ticks_[process] = std::max(own_ticks_[process], stat.own_ticks());
    memories.push_back(own_threads.back());  // the first may have ended before the others
    threads.insert(threads.end(), own_threads.begin(), own_threads.end());
  }
  std::int64_t seen_ticks = 0;
  for (const auto& [process, own] : own_ticks_) seen_ticks += own;

  if (!first_keeper_ticks_) first_keeper_ticks_ = keeper_ticks;
  const auto time_of = [](std::int64_t count) {
    return std::chrono::microseconds(std::max<std::int64_t>(0, count) * 1'000'000 /
                                     sysconf(_SC_CLK_TCK));
  };
  return {{time_of(std::max(ticks, seen_ticks)), memory_kib(memories, memory_limit_kib)},
          activity_of(threads, keeper, inputs_),
          time_of(keeper_ticks - *first_keeper_ticks_)};
}

Usage ProcessTree::first_process_usage() {
  if (first_process_ == 0) sample(std::numeric_limits<std::int32_t>::max());
  clockid_t clock = 0;
  timespec time{};
  if (first_process_ == 0 || clock_getcpuclockid(first_process_, &clock) != 0 ||
      clock_gettime(clock, &time) != 0) {
    return {};
  }
  return {std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_nsec / 1000),
          kib_after(read_proc(fmt::format("/proc/{}/status", first_process_)), "\nVmHWM:")};
}

}  // namespace parley::sandbox
