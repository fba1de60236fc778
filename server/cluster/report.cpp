#include "server/cluster/report.hpp"

#include <algorithm>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/submissions/job_queue.hpp"

namespace parley::cluster {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Machine, version, sandbox, problem, toolchains,
                                                broken, speed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Load, judges, busy, finished, job_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Report, name, machine, load)

namespace {

constexpr std::size_t max_report_bytes = std::size_t{64} << 10U;
constexpr std::size_t max_word_characters = 64;
constexpr std::size_t max_sentence_characters = 800;
constexpr int max_judges_of_a_worker = 256;

std::string tidied(std::string_view text, std::size_t max_characters = max_word_characters) {
  return protocol::shorten(protocol::printable(text), max_characters);
}

void tidy_all(std::map<std::string, std::string>& texts, std::size_t max_characters) {
  std::map<std::string, std::string> tidy;
  for (const auto& [key, text] : texts) tidy[tidied(key)] = tidied(text, max_characters);
  texts = std::move(tidy);
}

}  // namespace

std::string worker_name(std::string_view given) {
  return given.empty() || given == submissions::own_judges_name ? "worker" : tidied(given);
}

std::string to_bytes(const Report& report) { return protocol::dump(report); }

protocol::Expected<Report> report_from(std::string_view bytes) {
  const protocol::Error unreadable{protocol::code::bad_message, "its report cannot be read"};
  if (bytes.size() > max_report_bytes) return unreadable;
  const auto json = protocol::parse_json(bytes);
  if (!json) return unreadable;
  Report report;
  try {
    json->get_to(report);
  } catch (const protocol::Json::exception&) {
    return unreadable;
  }
  auto& [name, machine, load] = report;
  name = worker_name(name);
  machine.version = tidied(machine.version);
  machine.sandbox = tidied(machine.sandbox);
  machine.problem = tidied(machine.problem, max_sentence_characters);
  tidy_all(machine.toolchains, max_word_characters);
  tidy_all(machine.broken, max_sentence_characters);
  machine.speed = std::clamp(machine.speed, 0.0, 1e6);
  load.judges = std::clamp(load.judges, 0, max_judges_of_a_worker);
  load.busy = std::clamp(load.busy, 0, load.judges);
  load.finished = std::max<std::int64_t>(load.finished, 0);
  load.job_seconds = std::clamp(load.job_seconds, 0.0, 1e5);
  return report;
}

}  // namespace parley::cluster
