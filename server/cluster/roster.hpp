// What the queue must know of its workers, and what a worker tells of itself. The server decides
// who may get which job; the queue only carries the reports.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/submissions/needs.hpp"

namespace parley::cluster {

inline constexpr std::chrono::seconds report_interval{1};

// Workers that may get the same jobs.
struct Pool {
  std::string name;                 // of letters, digits and _; it follows from the next two fields
  std::set<std::string> languages;  // by id
  bool takes_ranked = false;        // and the previews of a rejudge
  int judges = 0;                   // of all its live workers
};

bool can_take(const Pool& pool, const submissions::Needs& needs);
bool can_take(const std::vector<Pool>& pools, const submissions::Needs& needs);

struct Member {
  std::string name;  // for results and logs
  Pool pool;         // its `judges` need not be set
};

// Any thread may use it. No function waits, or calls a JobQueue.
class Roster {
 public:
  virtual ~Roster() = default;

  // `worker` is an id that is fresh at each start of a worker, and `report` may be any bytes. Gives
  // what the worker is to log whenever it changes: why it gets no jobs, or no ranked ones.
  virtual std::string hear(const std::string& worker, std::string_view report) = 0;
  // It has stopped cleanly.
  virtual void forget(const std::string& worker) = 0;
  // Empty unless the worker is live, and may get some jobs.
  virtual std::optional<Member> find(const std::string& worker) const = 0;
  // Those that have a live worker.
  virtual std::vector<Pool> pools() const = 0;
};

}  // namespace parley::cluster
