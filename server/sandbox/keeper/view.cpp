#include "server/sandbox/keeper/view.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

namespace parley::sandbox::keeper {
namespace {

// What came after ABI 2, and so may be missing from the headers. The keeper and the filter close
// all of this as well.
constexpr std::uint64_t truncating = 1U << 14U;               // from ABI 3
constexpr std::uint64_t using_tcp = 0b11;                     // from 4
constexpr std::uint64_t signals_and_abstract_sockets = 0b11;  // from 6

struct RulesetAttributes {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scoped = 0;
};

constexpr std::uint64_t all_of_abi_2 = (LANDLOCK_ACCESS_FS_REFER << 1U) - 1;
constexpr std::uint64_t reading_a_file = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
constexpr std::uint64_t writing_a_file = LANDLOCK_ACCESS_FS_WRITE_FILE | truncating;

std::uint64_t access_of(Right right, bool is_folder) {
  if (right == Right::change && is_folder) return all_of_abi_2 | truncating;
  return reading_a_file | (is_folder ? LANDLOCK_ACCESS_FS_READ_DIR : 0) |
         (right >= Right::write ? writing_a_file : 0);
}

}  // namespace

Found::Found(const std::string& path, bool follows_link)
    : descriptor_(open(path.c_str(), O_PATH | O_CLOEXEC | (follows_link ? 0 : O_NOFOLLOW))) {}

Found::~Found() {
  if (exists()) close(descriptor_);
}

std::string Found::path() const {
  std::array<char, PATH_MAX> text;
  const auto size = exists() ? readlink(handle().c_str(), text.data(), text.size()) : 0;
  return {text.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

Right View::right_to(const std::string& path) const {
  if (!path.starts_with('/')) return Right::none;
  Right most = Right::none;
  for (const auto& [right, granted] : request_.grants) {
    if (right == Right::stay && path == granted) return right;
    if (is_within(path, granted)) most = std::max(most, right);
    if (is_within(granted, path)) most = std::max(most, Right::cross);
  }
  return most;
}

std::string View::real_path(const std::string& shown) const {
  // A script is told its real name, and the real folders may well lie in /tmp.
  const auto is_real = [&](const Grant& grant) {
    return is_within(shown, grant.path) || is_within(grant.path, shown);
  };
  for (const Alias& alias : request_.aliases) {
    if (!is_within(shown, alias.shown)) continue;
    if (shown != alias.shown && std::ranges::any_of(request_.grants, is_real)) break;
    return alias.real + shown.substr(alias.shown.size());
  }
  return shown;
}

std::string View::shown_path(const std::string& real) const {
  for (const Alias& alias : request_.aliases) {
    if (is_within(real, alias.real)) return alias.shown + real.substr(alias.real.size());
  }
  return real;
}

int View::make_ruleset() const {
  const int abi = request_.head.landlock_abi;
  const RulesetAttributes handled{all_of_abi_2 | (abi >= 3 ? truncating : 0),
                                  abi >= 4 ? using_tcp : 0,
                                  abi >= 6 ? signals_and_abstract_sockets : 0};
  const auto ruleset =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  if (ruleset < 0) return ruleset;
  for (const auto& [right, path] : request_.grants) {
    const Found file(path, false);
    struct stat status{};
    if (fstat(file.descriptor(), &status) != 0 || S_ISLNK(status.st_mode)) continue;
    const landlock_path_beneath_attr rule{access_of(right, S_ISDIR(status.st_mode)) & handled.files,
                                          file.descriptor()};
    // A rule that is not added leaves its files closed.
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  }
  return ruleset;
}

}  // namespace parley::sandbox::keeper
