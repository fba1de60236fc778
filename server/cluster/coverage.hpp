// What a server with workers can judge now, and what it says of the rest. It keeps an upload for
// which a worker may still come.
#pragma once

#include "server/cluster/fleet.hpp"
#include "server/submissions/judges.hpp"

namespace parley::cluster {

// `own` are the server's own judges, of which there may be none. The fleet must outlive the result.
submissions::Judges with_workers(const submissions::Judges& own, const Fleet& fleet);

}  // namespace parley::cluster
