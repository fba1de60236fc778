#include "server/cli/workers.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <iostream>
#include <stdexcept>
#include <utility>

#include "protocol/table.hpp"
#include "protocol/text.hpp"
#include "server/base/rest.hpp"

namespace parley::cli {
namespace {

std::filesystem::path overview_path(const store::DataFolder& folder) {
  return folder.path() / "workers.json";
}

// Unlike the ServerLock, this kind of lock can be looked at without being taken. So the command
// never keeps a server from starting.
bool has_running_server(const store::DataFolder& folder) {
  const int number = open(folder.lock_file().c_str(), O_RDONLY | O_CLOEXEC);
  if (number < 0) return false;
  const base::Descriptor file(number);
  struct flock lock = {.l_type = F_WRLCK};
  return fcntl(file.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

protocol::Row worker_row(const protocol::Json& worker) {
  std::vector<std::string> working;
  for (const protocol::Json& language : worker.at("languages")) {
    if (!language.contains("problem")) working.push_back(language.at("id"));
  }
  const protocol::Json& speed = worker.at("speed");
  return {worker.at("name"),
          worker.at("takes"),
          fmt::format("{} of {}", worker.at("busy").dump(), worker.at("judges").dump()),
          worker.at("finished").dump(),
          speed.is_null() ? "" : fmt::format("{:.2f}", speed.get<double>()),
          worker.at("sandbox"),
          fmt::to_string(fmt::join(working, " "))};
}

void print_faults_of(const protocol::Json& worker) {
  const std::string name = worker.at("name");
  for (const std::string reason : worker.at("reasons")) {
    std::cout << protocol::printable(
                     fmt::format("{} gets no {}: {}", name,
                                 worker.at("takes") == "nothing" ? "jobs" : "ranked jobs", reason))
              << '\n';
  }
  for (const protocol::Json& language : worker.at("languages")) {
    if (language.contains("problem"))
      std::cout << protocol::printable(name + ": " + language.value("problem", "")) << '\n';
  }
}

void print_overview(const protocol::Json& overview) {
  const protocol::Json& workers = overview.at("workers");
  std::vector<protocol::Row> rows = {
      {"worker", "takes", "busy", "finished", "speed", "sandbox", "languages"}};
  for (const protocol::Json& worker : workers) rows.push_back(worker_row(worker));
  std::cout << (workers.empty() ? "No judge is running.\n" : protocol::format_table(rows, "llrrr"));
  for (const protocol::Json& worker : workers) print_faults_of(worker);
  if (overview.contains("problem"))
    std::cout << "Workers cannot be reached: " << protocol::printable(overview.value("problem", ""))
              << '\n';
  const protocol::Json& wait = overview.at("wait_seconds");
  std::cout << fmt::format(
      "In the queue: {}, and {} of hidden cases. Expected wait: {}.\n",
      protocol::counted(overview.at("queued"), "job", "jobs"), overview.at("hidden_queued").dump(),
      wait.is_null() ? "unknown" : fmt::format("{:.0f} s", wait.get<double>()));
}

}  // namespace

OverviewFile::OverviewFile(const store::DataFolder& folder,
                           std::function<protocol::Json()> overview)
    : path_(overview_path(folder)),
      overview_(std::move(overview)),
      presence_(open(folder.lock_file().c_str(), O_RDONLY | O_CLOEXEC)) {
  std::error_code ignored;
  remove(path_, ignored);  // a killed server's
  struct flock lock = {.l_type = F_RDLCK};
  fcntl(presence_.get(), F_OFD_SETLK, &lock);
  writing_ = std::jthread([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      write_if_changed();
      base::rest(stop, std::chrono::milliseconds(500));
    }
  });
}

OverviewFile::~OverviewFile() {
  writing_ = {};
  std::error_code ignored;
  remove(path_, ignored);
}

void OverviewFile::write_if_changed() {
  const std::filesystem::path draft = path_.native() + ".new";
  try {
    std::string text = protocol::dump(overview_());
    if (text == written_) return;
    base::write_file(draft, text);
    rename(draft, path_);
    written_ = std::move(text);
  } catch (const std::exception&) {
    // As on a full disk. The command then says that it cannot tell, and shows nothing stale.
    std::error_code ignored;
    remove(draft, ignored);
    remove(path_, ignored);
    written_.clear();
  }
}

int list_workers(const std::filesystem::path& data, bool as_json) {
  const auto folder = store::DataFolder::existing(data);
  if (!has_running_server(folder)) {
    throw std::runtime_error(fmt::format(
        "no server is running on the data folder {}; start it, or name its folder with --data",
        data.string()));
  }
  std::optional<std::string> text;
  // A server that has just started is still trying its sandbox.
  for (int i = 0; i < 30 && !text; ++i) {
    if (i > 0) std::this_thread::sleep_for(std::chrono::milliseconds(100));
    text = base::read_file(overview_path(folder), std::size_t{128} << 20U);
  }
  const auto overview = protocol::parse_json(text.value_or(""));
  if (!overview) {
    throw std::runtime_error(fmt::format(
        "the server has not written {}; if its disk is full, free some space, or look at a "
        "contest's control room",
        overview_path(folder).string()));
  }
  if (as_json) {
    std::cout << protocol::dump(*overview) << '\n';
  } else {
    print_overview(*overview);
  }
  return 0;
}

}  // namespace parley::cli
