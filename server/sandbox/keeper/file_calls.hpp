// Decides the watched calls that name files. What lies outside the view seems not to exist, and the
// time at which a file was last read is never shown, since other runs read it too.
#pragma once

#include <optional>

#include "server/sandbox/keeper/stopped_call.hpp"
#include "server/sandbox/keeper/view.hpp"
#include "server/sandbox/keeper/watched_calls.hpp"

namespace parley::sandbox::keeper {

// The result of a call, with an error as its negative. Empty if the kernel is to make the call.
using Answer = std::optional<long>;

Answer decide_file_call(const WatchedCall& kind, StoppedCall& call, const Request& request);

// Whether it could leave a trace in a folder. This is told from registers alone, so it is sure.
bool may_change_folder(const WatchedCall& kind, const StoppedCall& call);

}  // namespace parley::sandbox::keeper
