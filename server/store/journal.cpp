#include "server/store/journal.hpp"

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include "protocol/json.hpp"
#include "protocol/text.hpp"

namespace parley::store {
namespace {

// Guests must not be able to fill the disk through this file.
constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
constexpr std::size_t max_older_files = 3;

}  // namespace

Journal::Journal(const DataFolder& folder)
    : file_(std::make_shared<spdlog::logger>(
          "results", std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
                         folder.journal_file().string(), max_file_bytes, max_older_files))) {
  file_->set_pattern("%v");
  file_->flush_on(spdlog::level::info);
}

void Journal::add(const game::SessionRecord& record, const protocol::CaseResult& for_log) {
  file_->info(protocol::dump(summary_json(record)));
  const std::string figures =
      for_log.verdict == protocol::Verdict::withheld
          ? ""
          : fmt::format(" score={} queries={}", protocol::format_score(for_log.score),
                        for_log.queries);
  spdlog::info("session {} task={} verdict={}{} user={}", for_log.id, record.task,
               name_of(for_log.verdict), figures, protocol::printable(protocol::dump(record.user)));
}

}  // namespace parley::store
