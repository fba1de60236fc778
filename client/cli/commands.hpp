// The commands of `parley`, and their flags as typed. A command gives its exit status, or throws
// one sentence on why it could not do its job.
#pragma once

#include <optional>
#include <string>

namespace parley::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_lost_points = 1;
inline constexpr int exit_failure = 2;

struct CommonFlags {
  std::string server = "ws://127.0.0.1:8080";
  std::string ca_file;
  int timeout_seconds = 15;
  std::optional<std::string> name;
  bool json = false;
};

struct PlayFlags {
  std::string task;
  bool reference = false;
  std::optional<std::string> seed;
  std::optional<std::string> case_file;
  std::optional<std::string> params;
  std::optional<std::string> options;
};

int list_tasks(const CommonFlags& common);
int play(const CommonFlags& common, const PlayFlags& flags);

}  // namespace parley::cli
