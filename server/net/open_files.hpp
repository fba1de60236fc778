// Connections must leave the database and the judges the file descriptors that those need.
#pragma once

#include "server/net/settings.hpp"

namespace parley::net {

// Raises the process's limit of open files as far as it may, and gives settings that fit in it. It
// logs what it had to lower.
Settings fit_to_open_files(Settings settings, int judges, bool has_packages);

}  // namespace parley::net
