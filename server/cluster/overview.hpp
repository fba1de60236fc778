// The judges and their queue, as organisers see them: `workers` in protocol/schema.json.
#pragma once

#include "protocol/json.hpp"
#include "server/cluster/fleet.hpp"
#include "server/submissions/judges.hpp"

namespace parley::cluster {

// Until a judge is free for one more job behind these, of which some are being judged. It goes by
// the judges that take ranked jobs, and is empty if there is none, or no job has been timed yet.
std::optional<double> expected_wait_seconds(const std::vector<WorkerView>& views, std::size_t jobs);

// `queue_problem` is why the workers cannot be reached.
protocol::Json overview_json(const Fleet& fleet, const submissions::Judges& judges,
                             const judge::Problem& queue_problem);

}  // namespace parley::cluster
