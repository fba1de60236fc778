#include "server/sandbox/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

namespace parley::sandbox {
namespace {

constexpr const char* no_pipe = "cannot make a pipe";

void check(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

// Both ends block.
struct Pipe {
  base::Descriptor reading;
  base::Descriptor writing;
};

// With a name, a sandbox that has no /proc can show it as /dev/stdin or the like, and anyone who
// can reach the name may open it. It has none if `name` is empty, or that file system has no named
// pipes.
Pipe make_pipe(const std::filesystem::path& name) {
  if (!name.empty() && mkfifo(name.c_str(), DEFFILEMODE) == 0) {
    check(chmod(name.c_str(), DEFFILEMODE) == 0, no_pipe);
    Pipe pipe{base::Descriptor(open(name.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)),
              base::Descriptor(open(name.c_str(), O_WRONLY | O_CLOEXEC))};
    check(fcntl(pipe.reading.get(), F_SETFL, 0) == 0, no_pipe);
    return pipe;
  }
  check(name.empty() || errno == EPERM || errno == EOPNOTSUPP || errno == ENOSYS, no_pipe);
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0, no_pipe);
  return {base::Descriptor(ends[0]), base::Descriptor(ends[1])};
}

base::Descriptor without_blocking(base::Descriptor descriptor) {
  check(fcntl(descriptor.get(), F_SETFL, O_NONBLOCK) == 0, no_pipe);
  return descriptor;
}

std::vector<char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

// A keeper that is started for one program, and ends with it.
class OwnKeeper final : public Keeper {
 public:
  OwnKeeper(const Spawn& spawn, const Streams& streams) {
    const base::Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    std::array<int, 2> control{};
    check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, control.data()) == 0,
          "cannot make a socket");
    control_ = base::Descriptor(control[0]);
    const base::Descriptor keepers_control(control[1]);
    check(write(control_.get(), &spawn.setup, sizeof spawn.setup) == sizeof spawn.setup,
          "cannot write to a socket");
    std::vector<int> descriptors = {nothing.get(),         streams.debug, streams.debug,
                                    keepers_control.get(), streams.input, streams.output};
    for (const base::Descriptor& extra : spawn.extra_descriptors)
      descriptors.push_back(extra.get());
    pid_ = start_process(spawn, descriptors);
  }

  pid_t pid() const override { return pid_; }
  const base::Descriptor& control() const override { return control_; }

  std::optional<keeper::Report> finish() override {
    shutdown(control_.get(), SHUT_WR);
    kill(pid_, SIGCONT);  // outside a sandbox, a program can stop its keeper
    keeper::Report report;
    const auto size = TEMP_FAILURE_RETRY(recv(control_.get(), &report, sizeof report, MSG_WAITALL));
    TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
    if (size != sizeof report) return std::nullopt;
    return report;
  }

 private:
  base::Descriptor control_;
  pid_t pid_ = 0;
};

}  // namespace

pid_t start_process(const Spawn& spawn, const std::vector<int>& descriptors) {
  const int count = static_cast<int>(descriptors.size());
  // Copies above all the targets, so that placing one cannot overwrite another.
  std::vector<base::Descriptor> copies;
  copies.reserve(descriptors.size());
  for (const int number : descriptors) {
    // A gap would be filled by some other file, which might then pass for a sandbox's filter.
    check(copies.emplace_back(fcntl(number, F_DUPFD_CLOEXEC, count)).is_open(),
          "cannot hand a file to a program");
  }
  const auto arguments = c_strings(spawn.command);
  const auto environment = c_strings(spawn.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int target = 0;
  for (const base::Descriptor& copy : copies)
    posix_spawn_file_actions_adddup2(&actions, copy.get(), target++);
  posix_spawn_file_actions_addclosefrom_np(&actions, count);
  if (!spawn.working_folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, spawn.working_folder.c_str());
  }

  // A process group of its own keeps Ctrl-C from the keeper. A session of its own would also
  // make the scheduler ignore the program's priority.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t pid = 0;
  const int error =
      posix_spawn(&pid, arguments[0], &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + spawn.command[0]);
  }
  return pid;
}

void release_readers(const std::filesystem::path& name) {
  const int writer = open(name.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (writer >= 0) close(writer);
}

Process::Process(Spawn spawn)
    : pipe_folder_(std::move(spawn.pipe_folder)),
      scratch_folder_(std::move(spawn.scratch_folder)),
      cgroup_(std::move(spawn.cgroup)),
      max_wall_time_(spawn.max_wall_time) {
  const auto name_of = [&](const char* number, bool is_standard) {
    return pipe_folder_ && is_standard ? pipe_folder_->path() / number : std::filesystem::path();
  };
  const bool is_standard = spawn.setup.wiring == keeper::Wiring::standard;
  input_name_ = name_of("0", is_standard && spawn.input_file.empty());
  Pipe input =
      spawn.input_file.empty()
          ? make_pipe(input_name_)
          : Pipe{base::Descriptor(open(spawn.input_file.c_str(), O_RDONLY | O_CLOEXEC)), {}};
  Pipe output = make_pipe(name_of("1", is_standard));
  Pipe debug = make_pipe(name_of("2", true));
  struct stat input_status{};
  check(fstat(input.reading.get(), &input_status) == 0, no_pipe);
  if (input.writing.is_open()) input_ = without_blocking(std::move(input.writing));
  output_ = without_blocking(std::move(output.reading));
  debug_ = without_blocking(std::move(debug.reading));
  unread_input_ = std::move(input.reading);

  const Streams streams{unread_input_.get(), output.writing.get(), debug.writing.get()};
  keeper_ = spawn.hand_over ? spawn.hand_over(spawn, streams)
                            : std::make_unique<OwnKeeper>(spawn, streams);
  spawn.input_fifos.emplace(input_status.st_dev, input_status.st_ino);
  tree_.emplace(keeper_->pid(), spawn.levels_of_keepers, spawn.hand_over != nullptr,
                std::move(spawn.input_fifos));
}

Process::~Process() { finish(); }

Sample Process::sample(std::int64_t memory_limit_kib) {
  if (!input_.is_open() && !input_name_.empty()) release_readers(input_name_);
  return tree_->sample(memory_limit_kib);
}

std::optional<keeper::Report> Process::finish() {
  return std::exchange(is_finished_, true) ? std::nullopt : keeper_->finish();
}

}  // namespace parley::sandbox
