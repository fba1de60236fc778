// The Fleet is all the judges of a server: its own, and the workers whose reports it hears. It
// alone decides which jobs each may take. Any thread may use it.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/cluster/fitness.hpp"
#include "server/cluster/load_meter.hpp"
#include "server/cluster/reference.hpp"
#include "server/cluster/roster.hpp"

namespace parley::cluster {

struct FleetSettings {
  // Where the Reference is kept. Empty for a server with no queue, which measures nothing.
  std::filesystem::path reference_file;
  std::string reference_worker;
  int speed_margin_percent = usual_speed_margin_percent;
};

// A machine that judges, as organisers see it.
struct WorkerView {
  std::string id;  // empty for the server's own judges
  Report report;
  Fitness fitness;
  std::optional<double> relative_speed;  // over the reference's
};

class Fleet final : public Roster {
 public:
  // A worker is gone after so long without a report.
  static constexpr std::chrono::seconds max_silence = 10 * report_interval;
  // By this time after the server's start, each worker that runs has been heard.
  static constexpr std::chrono::seconds roll_call = 3 * report_interval;
  // For so long after its last worker has gone, a language is still offered.
  static constexpr std::chrono::hours language_memory{1};
  static constexpr std::size_t max_workers = 1000;

  // `own_judge` is null if the server has no judges.
  Fleet(base::Clock steady_clock, const judge::CheckedJudge* own_judge, int own_judges,
        const FleetSettings& settings = {});

  std::string hear(const std::string& worker, std::string_view report) override;
  void forget(const std::string& worker) override;
  std::optional<Member> find(const std::string& worker) const override;
  std::vector<Pool> pools() const override;

  // Of the server's own judges. Empty if there is none that works now.
  std::optional<Pool> own_pool() const;
  bool has_own_judges() const { return own_judge_ != nullptr; }
  LoadMeter& own_meter() { return own_meter_; }

  // The server's own judges first, if it has any, and then the live workers by name.
  std::vector<WorkerView> views() const;
  // Empty with no queue.
  std::optional<std::string> reference_name() const;
  int speed_margin_percent() const { return speed_margin_percent_; }

  // Whether a worker has it, or lately had.
  bool workers_have(const languages::Language& language) const;
  bool has_had_workers() const;  // lately
  // Whether no worker is known, so that one which has any language may be still to come.
  bool awaits_workers() const;

 private:
  struct Heard {
    WorkerView view;
    base::Time at;
    bool was_refused = false;  // as the log last said
  };

  bool is_live(const Heard& heard) const { return steady_clock_() - heard.at < max_silence; }
  std::optional<WorkerView> own_view() const;
  // It needs the lock.
  void assess(WorkerView& view) const;

  base::Clock steady_clock_;
  base::Time started_at_;
  const judge::CheckedJudge* own_judge_;
  LoadMeter own_meter_;
  int speed_margin_percent_;
  bool has_reference_worker_;
  mutable std::optional<Reference> reference_;
  mutable std::mutex mutex_;
  std::map<std::string, Heard> workers_;  // by id; some may have fallen silent
  std::map<std::string, base::Time> languages_seen_at_;
};

}  // namespace parley::cluster
