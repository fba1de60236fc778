// Measures a scratch folder that lies on the server's own disk, where no mount bounds its size.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>
#include <string>

namespace parley::sandbox::keeper {

// Counts its files, and the nameless ones that `threads` hold open, each as 4 KiB at least. Folders
// that a program has closed to its user are opened, so that they can also be removed.
bool is_overfull(const std::string& folder, const std::set<pid_t>& threads,
                 std::uint64_t max_bytes);

}  // namespace parley::sandbox::keeper
