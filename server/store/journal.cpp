#include "server/store/journal.hpp"

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include <filesystem>
#include <fstream>
#include <mutex>
#include <system_error>

#include "protocol/json.hpp"
#include "protocol/text.hpp"

namespace parley::store {
namespace {

// Guests must not be able to fill the disk through this file.
constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
constexpr std::size_t max_older_files = 3;

// A full disk or a crash can cut a line short, and the next one would then be joined to it.
void drop_unfinished_line(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  std::streamoff end = size;
  while (end > 0 && file.seekg(end - 1) && file.get() != '\n') --end;
  std::error_code ignored;
  if (file && end < size)
    std::filesystem::resize_file(path, static_cast<std::uintmax_t>(end), ignored);
}

}  // namespace

Journal::Journal(const DataFolder& folder, std::int64_t guest_quota_bytes)
    : guest_quota_(guest_quota_bytes),
      file_(std::make_shared<spdlog::logger>(
          "results", std::make_shared<spdlog::sinks::rotating_file_sink_st>(
                         folder.journal_file().string(), max_file_bytes, max_older_files))) {
  drop_unfinished_line(folder.journal_file());
  file_->set_error_handler([path = folder.journal_file()](const std::string& cause) {
    spdlog::warn("a stored session is left out of {}: {}", path.string(), cause);
    drop_unfinished_line(path);
  });
  file_->set_pattern("%v");
  file_->flush_on(spdlog::level::info);
}

void Journal::add(const game::SessionRecord& record, const protocol::CaseResult& for_log) {
  const std::string summary = protocol::dump(summary_json(record));
  {
    const std::scoped_lock lock(mutex_);
    file_->info(summary);
  }
  const std::string figures =
      for_log.verdict == protocol::Verdict::withheld
          ? ""
          : fmt::format(" score={} queries={}", protocol::format_score(for_log.score),
                        for_log.queries);
  const std::string line = fmt::format("session {} task={} verdict={}{} user={}", for_log.id,
                                       record.task, name_of(for_log.verdict), figures,
                                       protocol::printable(protocol::dump(record.user)));
  if (record.by_account || guest_quota_.admits(line.size())) spdlog::info("{}", line);
}

}  // namespace parley::store
