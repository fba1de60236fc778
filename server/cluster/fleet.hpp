// The Fleet is all the judges of a server: its own, and the workers whose reports it hears. It alone
// decides which jobs each may take. Any thread may use it, and it never calls a queue.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/cluster/report.hpp"
#include "server/submissions/needs.hpp"

namespace parley::cluster {

// Judges that may take the same jobs.
struct Pool {
  std::set<std::string> languages;
  bool takes_ranked = false;

  bool takes(const submissions::Needs& needs) const;
  // Short, of letters, digits and '-', and the same in every process.
  std::string name() const;

  auto operator<=>(const Pool&) const = default;
};

struct Standing {
  std::optional<Pool> pool;          // empty if it is to get no job at all
  std::vector<std::string> reasons;  // why it gets none, or no ranked one
};

struct Member {
  Report report;
  Standing standing;
  bool is_own = false;        // the server's judges
  double relative_speed = 0;  // over the reference's; 0 if that is not known
};

class Fleet {
 public:
  // A worker is gone after so long without a report.
  static constexpr std::chrono::seconds max_silence{10};
  // After the server's start, every worker that runs has been heard within this time.
  static constexpr std::chrono::seconds roll_call{3};
  // For so long after its last worker has gone, uploads in a language are still taken.
  static constexpr std::chrono::hours language_memory{1};
  static constexpr std::size_t max_workers = 1000;

  struct Context {
    // Of the server's machine, with or without judges. It is quick.
    std::function<Report()> own_report;
    // Is shown each report, and may take a moment. See Reference.
    std::function<void(const Report&)> on_report = [](const Report&) {};
    // What all are compared with, if that is known. It is quick.
    std::function<std::optional<Machine>()> reference;
    std::string reference_name;  // a worker's; empty for the server's machine
    int speed_margin_percent = 25;
    base::Clock steady_clock = base::steady_time;
  };

  explicit Fleet(Context context);

  // For the queue. It takes a report from report_from(), and gives the answer to it.
  Standing hear(const Report& report);
  // A worker has said that it stops.
  void forget(const std::string& id);
  // The live workers' pools, each with the sum of its judges. The server's own are not in it.
  std::map<Pool, int> pools() const;
  // Empty if the server has no judge that works now.
  std::optional<Pool> own_pool() const;

  // The server's own judges first, if it has any, and then the live workers by name.
  std::vector<Member> members() const;
  // Whether a worker has it, or lately had.
  bool workers_have(const std::string& language) const;
  // Else a language that no worker has may be that of one which is still to be heard.
  bool has_heard_all() const;
  // Why no judge would take such a job now. A contestant may read it.
  std::optional<std::string> why_waiting(const submissions::Needs& needs) const;
  const std::string& reference_name() const { return context_.reference_name; }

 private:
  struct Heard {
    Report report;
    base::Time at;
    Standing standing;
  };

  // These need the lock.
  void drop_silent() const;
  Standing standing_of(const Machine& machine) const;
  std::optional<std::string> commonest(
      const std::function<std::string(const Machine&)>& trait) const;

  Context context_;
  base::Time started_at_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Heard> workers_;  // by id
  std::map<std::string, base::Time> languages_seen_at_;
};

}  // namespace parley::cluster
