// Measures a scratch folder that lies on the server's own disk, where no mount bounds its size.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>
#include <string>

namespace parley::sandbox::keeper {

// Its files, and the nameless ones that `threads` hold open. Each counts as 4 KiB at least. Folders
// that a program has closed to its user are opened, so that they can also be removed.
std::uint64_t scratch_bytes(const std::string& folder, const std::set<pid_t>& threads);

}  // namespace parley::sandbox::keeper
