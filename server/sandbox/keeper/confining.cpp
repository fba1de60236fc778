#include "server/sandbox/keeper/confining.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <semaphore.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <optional>

#include "server/sandbox/keeper/launcher.hpp"
#include "server/sandbox/keeper/preparation.hpp"
#include "server/sandbox/keeper/warden.hpp"

namespace parley::sandbox::keeper {
namespace {

struct Files {
  int input = -1;
  int output = -1;
  int debug = -1;
  int cgroup = 0;
};

// Even under a root server, neither the keeper nor a program has any.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_capset, &header, none.data()) == 0;
}

// Empty once the judge has gone. A request to stop may come late, and is then passed over.
std::optional<Request> next_request(Files& files) {
  RequestHead head;
  while (head.text_bytes == 0) {
    iovec place{&head, sizeof head};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof files)> room{};
    msghdr message{.msg_iov = &place,
                   .msg_iovlen = 1,
                   .msg_control = room.data(),
                   .msg_controllen = room.size()};
    if (recvmsg(control_fd, &message, MSG_WAITALL | MSG_CMSG_CLOEXEC) != sizeof head)
      return std::nullopt;
    if (const cmsghdr* passed = CMSG_FIRSTHDR(&message))
      std::memcpy(static_cast<void*>(&files), CMSG_DATA(passed), passed->cmsg_len - CMSG_LEN(0));
  }
  std::string text(head.text_bytes, '\0');
  if (recv(control_fd, text.data(), text.size(), MSG_WAITALL) != std::ssize(text))
    return std::nullopt;
  head.setup.cgroup_fd = files.cgroup;
  return request_from(head, text);
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

Report confine(Request& request, const Files& files, Launcher& launcher, int signals) {
  const View view(request);
  const int ruleset = view.make_ruleset();
  // Each program gets its own, since the flags of an open file are shared.
  const int nothing = ruleset < 0 ? -1 : open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (nothing < 0) return {.start_error = errno, .has_marked_keeper = true};
  setpriority(PRIO_PROCESS, 0, request.head.setup.niceness);
  const std::string file = view.real_path(request.command.at(0));
  const auto arguments = pointers_to(request.command);
  const auto environment = pointers_to(request.environment);
  Setup setup = request.head.setup;
  setup.processes = 0;  // the kernel would count all of this user's
  std::atomic<int> start_error = 0;
  sem_t traced{};
  sem_init(&traced, 0, 0);
  const std::function<void()> become_program = [&] {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    TEMP_FAILURE_RETRY(sem_wait(&traced));
    dup2(nothing, STDIN_FILENO);
    dup2(files.debug, STDOUT_FILENO);
    dup2(files.debug, STDERR_FILENO);
    dup2(files.input, input_fd);
    dup2(files.output, output_fd);
    if (syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 && prepare_process(setup))
      execvpe(file.c_str(), arguments.data(), environment.data());
    start_error = errno;
  };
  SharedCore core(launcher.thread());
  const pid_t program =
      chdir(request.working_folder.c_str()) == 0 ? launcher.launch(become_program) : -1;
  const int error = program > 0 && Warden::trace(program) ? 0 : errno;
  if (error == 0) sem_post(&traced);
  if (error != 0 && program > 0) kill(program, SIGKILL);
  for (const int descriptor : {ruleset, nothing, files.input, files.output, files.debug})
    close(descriptor);
  if (files.cgroup != 0) close(files.cgroup);

  Warden warden(request, program, core);
  Report report = tend(setup, program, signals, warden);
  warden.add_to(report);
  report.start_error = error != 0 ? error : start_error.load();
  return report;
}

}  // namespace

bool confine_programs() {
  std::string filter(1 << 15, '\0');
  const auto size = pread(filter_fd, filter.data(), filter.size(), 0);
  if (size <= 0 || !drop_capabilities()) return false;
  filter.resize(static_cast<std::size_t>(size));
  dup2(filter_fd, output_fd);  // so that both numbers stay free for a program's pipes
  const int signals = become_keeper({});
  static Launcher launcher(filter);
  Files files;
  while (auto request = next_request(files = {})) {
    const Report report = confine(*request, files, launcher, signals);
    send(control_fd, &report, sizeof report, MSG_NOSIGNAL);
  }
  return true;
}

}  // namespace parley::sandbox::keeper
