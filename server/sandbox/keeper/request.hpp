// A keeper that confines programs itself keeps one after another, since starting it would cost as
// much as a small program does. It answers each Request with a Report.
//
//     parley-keeper        with a socket as control_fd, and the BPF of its filter as filter_fd
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/sandbox/keeper/contract.hpp"

namespace parley::sandbox::keeper {

inline constexpr int filter_fd = 4;

// What every sandbox calls its machine.
inline constexpr const char* host_name = "parley";

// What each entry of a scratch folder counts as, at least.
inline constexpr int min_entry_bytes = 4096;

// A folder is within itself.
inline bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder == "/");
}

enum class Right : std::uint8_t {
  none,
  cross,   // a folder on the way to something that is granted
  read,    // and execute
  stay,    // a link in the scratch folder that cannot be removed, as if its file were mounted there
  write,   // into the files that are there
  change,  // anything
};

// For a path with no link in it, and all beneath it.
struct Grant {
  Right right = Right::none;
  std::string path;
};

struct Alias {
  std::string shown;
  std::string real;
};

// It comes with the descriptors of the program's input, output and debug output, and then that of
// its cgroup, if any. With no text, it only asks that the program be stopped.
struct RequestHead {
  Setup setup;
  int landlock_abi = 0;  // the newest to use
  bool may_set_modes_and_times = false;
  std::uint64_t scratch_bytes = 0;
  std::size_t text_bytes = 0;
};

struct Request {
  RequestHead head;
  std::string working_folder;
  std::string scratch_folder;
  std::vector<std::string> command;
  std::vector<std::string> environment;
  std::vector<Grant> grants;
  std::vector<Alias> aliases;  // the first that fits counts
};

// All of a request but its head.
std::string text_of(const Request& request);
Request request_from(const RequestHead& head, std::string_view text);

}  // namespace parley::sandbox::keeper
