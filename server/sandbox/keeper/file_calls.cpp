#include "server/sandbox/keeper/file_calls.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <string>

namespace parley::sandbox::keeper {
namespace {

// Through this alias a program opens its own descriptors again.
constexpr std::string_view own_descriptors = "/proc/self/fd/";

long result_of(long value) { return value < 0 ? -errno : value; }

int flags_of(const WatchedCall& kind, const StoppedCall& call) {
  if (kind.flags != absent) return call.int_argument(kind.flags);
  return kind.action == Action::open ? O_CREAT | O_WRONLY | O_TRUNC : 0;
}

// One file that a call names.
struct Name {
  std::string given;
  std::string real;        // for the program to use
  std::string for_keeper;  // which has neither its descriptors nor its working folder
  bool is_descriptor = false;
};

class FileCall {
 public:
  FileCall(const WatchedCall& kind, StoppedCall& call, const Request& request)
      : kind_(kind),
        call_(call),
        head_(request.head),
        view_(request),
        flags_(flags_of(kind, call)) {}

  Answer decide() {
    if (kind_.action == Action::name_folder) return name_folder();
    if (kind_.action >= Action::stat) return make_here();
    // Landlock asks for no right to truncate before ABI 3, so this must need the right to write.
    const int mode = flags_ & O_ACCMODE;
    if (kind_.action == Action::open && (flags_ & O_TRUNC) != 0 && mode != O_WRONLY &&
        mode != O_RDWR)
      return -EACCES;
    const Answer answer = pass_on(kind_.file);
    if (!answer && kind_.action == Action::make_link) {
      const auto target = name_in(by_path);
      return target ? use_real_path(by_path, *target) : -EFAULT;
    }
    return answer || kind_.second_file.path == absent ? answer : pass_on(kind_.second_file);
  }

 private:
  std::string in_proc(const std::string& name) const {
    return "/proc/" + std::to_string(call_.thread()) + '/' + name;
  }

  bool follows_link() const {
    switch (kind_.action) {
      case Action::open:
        return (flags_ & O_NOFOLLOW) == 0;
      case Action::make:
      case Action::make_link:
      case Action::remove:
      case Action::move:
      case Action::link:
      case Action::stat_link:
      case Action::read_link:
        return false;
      default:
        return (flags_ & AT_SYMLINK_NOFOLLOW) == 0;
    }
  }

  std::optional<Name> name_in(FileArguments file) const {
    const bool has_path = file.path != absent &&
                          (kind_.action != Action::set_times || call_.argument(file.path) != 0);
    const auto given = has_path ? call_.read_path(file.path) : "";
    if (!given) return std::nullopt;
    Name name{*given, view_.real_path(*given)};
    const int folder = file.folder == absent ? AT_FDCWD : call_.int_argument(file.folder);
    const std::string base = folder == AT_FDCWD ? "cwd" : "fd/" + std::to_string(folder);
    if (name.real.starts_with(own_descriptors) &&
        name.real.find('/', own_descriptors.size()) == std::string::npos) {
      name.for_keeper = in_proc("fd/" + name.real.substr(own_descriptors.size()));
      name.is_descriptor = true;
    } else if (!given->empty()) {
      name.for_keeper = given->starts_with('/') ? name.real : in_proc(base + '/' + *given);
    } else if (!has_path || (kind_.action != Action::open && (flags_ & AT_EMPTY_PATH) != 0)) {
      name.for_keeper = in_proc(base);
      name.is_descriptor = true;
    }
    return name;
  }

  Right right_to(const Name& name, const Found& found) const {
    const std::string path = found.path();
    const bool is_own_pipe = name.is_descriptor && !path.empty() && !path.starts_with('/');
    return is_own_pipe ? Right::read : view_.right_to(path);
  }

  bool has_visible_folder(std::string path) const {
    path.erase(path.find_last_not_of('/') + 1);
    return view_.right_to(Found(path.substr(0, path.rfind('/') + 1), true).path()) > Right::cross;
  }

  Answer pass_on(FileArguments file) {
    const auto name = name_in(file);
    if (!name) return -EFAULT;
    const Found found(name->for_keeper, name->is_descriptor || follows_link());
    const Right right = right_to(*name, found);
    const bool is_visible =
        found.exists() ? right != Right::none
                       : may_change_folder(kind_, call_) && has_visible_folder(name->for_keeper);
    if (!is_visible) return -ENOENT;
    if (right == Right::stay && (kind_.action == Action::remove || kind_.action == Action::move))
      return -EBUSY;
    return use_real_path(file, *name);
  }

  Answer use_real_path(FileArguments file, const Name& name) {
    if (name.real == name.given || call_.replace_path(file.path, name.real)) return std::nullopt;
    return -EFAULT;
  }

  long make_here() {
    const bool marks = kind_.action == Action::set_mode || kind_.action == Action::set_times;
    if (marks && !head_.may_set_modes_and_times) return -ENOSYS;
    const auto name = name_in(kind_.file);
    if (!name) return -EFAULT;
    const Found found(name->for_keeper, name->is_descriptor || follows_link());
    const Right right = right_to(*name, found);
    if (right == Right::none)
      return name->given.empty() && !name->for_keeper.empty() ? -EBADF : -ENOENT;
    if (marks && right != Right::change) return -EROFS;
    const int next = std::max(kind_.file.folder, kind_.file.path) + 1;
    switch (kind_.action) {
      case Action::read_link:
        return read_link(found, next);
      case Action::truncate:
        if (right < Right::write) return -EROFS;
        if (call_.argument(next) > head_.setup.file_bytes) return -EFBIG;
        return result_of(
            truncate(found.handle().c_str(), static_cast<off_t>(call_.argument(next))));
      case Action::set_mode:
        return result_of(chmod(found.handle().c_str(), call_.argument(next) & ACCESSPERMS));
      case Action::set_times:
        return set_times(found, next);
      default:
        return give_status(found, right, next);
    }
  }

  long give_status(const Found& found, Right right, int position) const {
    struct stat status{};
    if (fstat(found.descriptor(), &status) != 0) return -errno;
    if (right == Right::cross) {
      status.st_mtim = status.st_ctim = {};
      status.st_size = status.st_blocks = 0;
      status.st_nlink = 1;
    }
    status.st_atim = status.st_mtim;
    return call_.write(position, &status, sizeof status) ? 0 : -EFAULT;
  }

  long read_link(const Found& found, int position) const {
    std::array<char, PATH_MAX> real;
    const auto size = readlinkat(found.descriptor(), "", real.data(), real.size());
    const int room = call_.int_argument(position + 1);
    if (size < 0 || room <= 0) return -EINVAL;
    const std::string target = view_.shown_path({real.data(), static_cast<std::size_t>(size)})
                                   .substr(0, static_cast<std::size_t>(room));
    return call_.write(position, target.data(), target.size()) ? std::ssize(target) : -EFAULT;
  }

  long set_times(const Found& found, int position) const {
    std::array<timespec, 2> times = {{{0, UTIME_NOW}, {0, UTIME_NOW}}};
    if (call_.argument(position) != 0 && !call_.read(position, times.data(), sizeof times))
      return -EFAULT;
    return result_of(utimensat(AT_FDCWD, found.handle().c_str(), times.data(), 0));
  }

  long name_folder() const {
    const Found folder(in_proc("cwd"), true);
    if (view_.right_to(folder.path()) == Right::none) return -ENOENT;
    const std::string path = view_.shown_path(folder.path());
    if (path.size() >= call_.argument(1)) return -ERANGE;
    return call_.write(0, path.c_str(), path.size() + 1) ? std::ssize(path) + 1 : -EFAULT;
  }

  const WatchedCall& kind_;
  StoppedCall& call_;
  const RequestHead& head_;
  View view_;
  int flags_;
};

}  // namespace

Answer decide_file_call(const WatchedCall& kind, StoppedCall& call, const Request& request) {
  return FileCall(kind, call, request).decide();
}

bool may_change_folder(const WatchedCall& kind, const StoppedCall& call) {
  switch (kind.action) {
    case Action::open:
      return (flags_of(kind, call) & (O_CREAT | (O_TMPFILE & ~O_DIRECTORY))) != 0;
    case Action::make:
    case Action::make_link:
    case Action::remove:
    case Action::move:
    case Action::link:
    case Action::set_mode:
    case Action::set_times:
      return true;
    default:
      return false;
  }
}

}  // namespace parley::sandbox::keeper
