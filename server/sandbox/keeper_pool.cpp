#include "server/sandbox/keeper_pool.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "server/sandbox/syscall_filter.hpp"

namespace parley::sandbox {
namespace {

constexpr const char* filter_name = "watched.bpf";

void send_request(const base::Descriptor& socket, keeper::Request request,
                  const std::vector<int>& descriptors) {
  std::string text = text_of(request);
  request.head.text_bytes = text.size();
  std::array<iovec, 2> parts = {{{&request.head, sizeof request.head}, {text.data(), text.size()}}};
  const std::size_t passed_bytes = descriptors.size() * sizeof(int);
  std::vector<char> room(CMSG_SPACE(passed_bytes));
  const msghdr message{.msg_iov = parts.data(),
                       .msg_iovlen = parts.size(),
                       .msg_control = room.data(),
                       .msg_controllen = room.size()};
  const cmsghdr passed{
      .cmsg_len = CMSG_LEN(passed_bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(room.data(), &passed, sizeof passed);
  std::memcpy(&room[CMSG_LEN(0)], descriptors.data(), passed_bytes);
  if (TEMP_FAILURE_RETRY(sendmsg(socket.get(), &message, MSG_NOSIGNAL)) !=
      static_cast<ssize_t>(sizeof request.head + text.size()))
    throw std::system_error(errno, std::generic_category(), "cannot reach a keeper");
}

bool is_readable(const base::Descriptor& socket) {
  pollfd wait{socket.get(), POLLIN, 0};
  return poll(&wait, 1, 0) > 0;
}

}  // namespace

struct KeeperPool::Member {
  explicit Member(const KeeperPool& pool) {
    std::array<int, 2> ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    socket = base::Descriptor(ends[0]);
    const base::Descriptor theirs(ends[1]);
    const base::Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
    const base::Descriptor filter(open((pool.folder_ / filter_name).c_str(), O_RDONLY | O_CLOEXEC));
    pid = start_process({.command = {base::sibling_program(keeper::program_name)},
                         .environment = pool.environment_},
                        {nothing.get(), nothing.get(), nothing.get(), theirs.get(), filter.get()});
  }

  ~Member() {
    shutdown(socket.get(), SHUT_RDWR);
    TEMP_FAILURE_RETRY(waitpid(pid, nullptr, 0));
  }

  std::optional<base::TemporaryFolder> scratch_folder;
  base::Descriptor socket;
  pid_t pid = 0;
};

class KeeperPool::Loan final : public Keeper {
 public:
  Loan(KeeperPool& pool, std::unique_ptr<Member> member, bool fills_scratch_folder)
      : pool_(pool), member_(std::move(member)), fills_scratch_folder_(fills_scratch_folder) {}

  pid_t pid() const override { return member_ ? member_->pid : 0; }
  const base::Descriptor& control() const override { return member_ ? member_->socket : closed_; }

  std::optional<keeper::Report> finish() override {
    std::unique_ptr<Member> member = std::move(member_);
    const int socket = member->socket.get();
    const keeper::RequestHead stop;
    if (!is_readable(member->socket)) send(socket, &stop, sizeof stop, MSG_NOSIGNAL);
    keeper::Report report;
    if (TEMP_FAILURE_RETRY(recv(socket, &report, sizeof report, MSG_WAITALL)) != sizeof report)
      return std::nullopt;
    if (fills_scratch_folder_) member->scratch_folder.reset();
    if (!report.has_marked_keeper) pool_.give_back(std::move(member));
    return report;
  }

 private:
  KeeperPool& pool_;
  std::unique_ptr<Member> member_;
  bool fills_scratch_folder_;
  base::Descriptor closed_;
};

KeeperPool::KeeperPool(std::filesystem::path folder, std::vector<std::string> environment)
    : folder_(std::move(folder)), environment_(std::move(environment)) {
  base::write_file(folder_ / filter_name, syscall_filter(Purpose::watched));
}

KeeperPool::~KeeperPool() = default;

std::unique_ptr<KeeperPool::Member> KeeperPool::take() {
  for (const std::scoped_lock lock(mutex_); !idle_.empty();) {
    std::unique_ptr<Member> member = std::move(idle_.back());
    idle_.pop_back();
    if (!is_readable(member->socket)) return member;  // or else someone has killed it
  }
  return std::make_unique<Member>(*this);
}

void KeeperPool::give_back(std::unique_ptr<Member> member) {
  static const std::size_t max_idle = (2 * std::size_t{std::thread::hardware_concurrency()}) + 2;
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < max_idle) idle_.push_back(std::move(member));
}

std::unique_ptr<Keeper> KeeperPool::hand_over(const MakeRequest& make_request,
                                              bool fills_scratch_folder,
                                              const std::vector<int>& descriptors) {
  std::unique_ptr<Member> member = take();
  if (!member->scratch_folder) member->scratch_folder.emplace(folder_);
  send_request(member->socket, make_request(member->scratch_folder->path()), descriptors);
  return std::make_unique<Loan>(*this, std::move(member), fills_scratch_folder);
}

}  // namespace parley::sandbox
