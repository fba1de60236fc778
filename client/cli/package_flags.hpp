// What the command line means where TASK is a problem package, on a server or on this computer.
#pragma once

#include <string>
#include <vector>

#include "client/cli/commands.hpp"
#include "protocol/manifest.hpp"

namespace parley::cli {

// Sets `common.package` if TASK is a path. Throws if that or the flags for one cannot be used.
void find_local_package(CommonFlags& common, const std::string& task);

// The settings of a package on this computer, which `parley` and `parley-server` spell alike.
std::vector<std::string> package_settings(const CommonFlags& common);

// Throws if the task is a package, and a flag is only for built-in tasks.
void require_fitting_flags(const protocol::Manifest& task, const PlayFlags& flags);

}  // namespace parley::cli
