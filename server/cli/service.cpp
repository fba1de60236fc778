#include "server/cli/service.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <linux/capability.h>
#include <pwd.h>
#include <spdlog/spdlog.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <system_error>

namespace parley::cli {
namespace {

namespace fs = std::filesystem;

// As in debian/parley.service.
constexpr const char* service_folder = "/var/lib/parley";
constexpr const char* service_user = "parley";

std::optional<uid_t> owner_of(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status.st_uid) : std::nullopt;
}

// A program that was built or installed elsewhere must not wander into the service's folder.
bool came_with_service() {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return owner_of(prefix / "lib/systemd/system/parley.service").has_value();
}

// Null unless the folder is the service's.
const passwd* service_user_of(const fs::path& data) {
  std::error_code ignored;
  const fs::path folder = fs::weakly_canonical(fs::absolute(data, ignored) / "", ignored) / "";
  if (folder != fs::weakly_canonical(service_folder, ignored) / "") return nullptr;
  return getpwnam(service_user);
}

// A class list lies in the coach's home, which is closed to other users, so one right of root
// stays.
bool become_keeping_file_access(const passwd& user) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> kept{};
  kept[0].permitted = kept[0].effective = 1U << unsigned{CAP_DAC_OVERRIDE};
  return prctl(PR_SET_KEEPCAPS, 1) == 0 && setgroups(0, nullptr) == 0 && setgid(user.pw_gid) == 0 &&
         setuid(user.pw_uid) == 0 && syscall(SYS_capset, &header, kept.data()) == 0;
}

}  // namespace

std::string default_data_folder(const std::string& usual) {
  if (!came_with_service() || getpwnam(service_user) == nullptr) return usual;
  // The package does not make the folder, so it is there only where somebody uses the service.
  const bool is_used = owner_of(service_folder).has_value();
  const bool is_root = geteuid() == 0;
  const auto usual_owner = owner_of(usual);
  if (!usual_owner) return is_used || is_root ? service_folder : usual;
  if (!is_used) return usual;
  // With sudo, a coach means the service, even beside the folder that she had before it.
  const bool means_service = is_root && *usual_owner != 0;
  const std::string here = "./" + usual;
  spdlog::warn("using the data folder {}; for {}, name it with --data",
               means_service ? service_folder : here, means_service ? here : service_folder);
  return means_service ? service_folder : usual;
}

bool is_closed_service_folder(const fs::path& data) {
  const passwd* user = service_user_of(data);
  return user != nullptr && geteuid() != 0 && geteuid() != user->pw_uid;
}

void act_as_service_in(const fs::path& data) {
  if (is_closed_service_folder(data)) {
    throw std::runtime_error(
        fmt::format("the data folder {} is the service's, so run this with sudo. For a folder of "
                    "your own, add --data parley-data",
                    service_folder));
  }
  const passwd* user = geteuid() == 0 ? service_user_of(data) : nullptr;
  if (user == nullptr) return;
  if (!become_keeping_file_access(*user)) {
    throw std::system_error(errno, std::generic_category(),
                            fmt::format("cannot become the service's user, {}", service_user));
  }
  unsetenv("TMPDIR");  // root's own would be closed to the sandbox
}

}  // namespace parley::cli
