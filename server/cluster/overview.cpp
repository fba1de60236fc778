#include "server/cluster/overview.hpp"

#include <cmath>

namespace parley::cluster {
namespace {

using protocol::Json;

Json rounded_or_null(std::optional<double> value) {
  return value ? Json(std::round(*value * 100) / 100) : Json();
}

Json worker_json(const WorkerView& view) {
  const auto& [name, machine, load] = view.report;
  const std::optional<Pool>& pool = view.fitness.pool;
  Json usable = Json::array();
  for (const languages::Language& language : languages::languages()) {
    const auto version = machine.toolchains.find(language.id);
    const auto problem = machine.broken.find(language.id);
    Json json = {{"id", language.id}, {"title", language.title}};
    if (problem != machine.broken.end()) {
      json["problem"] = problem->second;
    } else if (version == machine.toolchains.end()) {
      continue;
    } else if (!version->second.empty()) {
      json["version"] = version->second;
    }
    usable.push_back(std::move(json));
  }
  const char* takes = "nothing";
  if (pool) takes = pool->takes_ranked ? "all" : "practice";
  return {{"id", view.id.empty() ? submissions::own_judges_name : view.id},
          {"name", name},
          {"takes", takes},
          {"reasons", view.fitness.reasons},
          {"sandbox", machine.sandbox},
          {"languages", std::move(usable)},
          {"speed", rounded_or_null(view.relative_speed)},
          {"judges", load.judges},
          {"busy", load.busy},
          {"finished", load.finished}};
}

}  // namespace

std::optional<double> expected_wait_seconds(const std::vector<WorkerView>& views,
                                            std::size_t jobs) {
  double judges = 0;
  double timed_judges = 0;
  double seconds = 0;
  for (const WorkerView& view : views) {
    if (!view.fitness.pool || !view.fitness.pool->takes_ranked) continue;
    const Load& load = view.report.load;
    judges += load.judges;
    if (load.finished > 0) timed_judges += load.judges;
    seconds += load.judges * load.job_seconds;
  }
  const double must_end = static_cast<double>(jobs) - judges + 1;
  if (must_end <= 0) return 0;
  if (timed_judges == 0) return std::nullopt;
  return must_end * (seconds / timed_judges) / judges;
}

Json overview_json(const Fleet& fleet, const submissions::Judges& judges,
                   const judge::Problem& queue_problem) {
  const std::vector<WorkerView> views = fleet.views();
  const std::size_t jobs = judges.queue.size();
  Json json = {{"workers", Json::array()},
               {"queued", jobs},
               {"hidden_queued", judges.hidden_queue.size()},
               {"wait_seconds", rounded_or_null(expected_wait_seconds(views, jobs))}};
  for (const WorkerView& view : views) json["workers"].push_back(worker_json(view));
  if (const auto reference = fleet.reference_name()) {
    json["reference"] = *reference;
    json["speed_margin_percent"] = fleet.speed_margin_percent();
  }
  protocol::put_if(json, "problem", queue_problem);
  return json;
}

}  // namespace parley::cluster
