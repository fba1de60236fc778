// Connections must leave the database and the judges the file descriptors that those need.
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>

#include "server/cli/commands.hpp"

namespace parley::cli {
namespace {

constexpr std::size_t own_files = 64;  // most are the database's, two for each thread that reads
constexpr std::size_t files_of_a_judge = 48;  // with its share of the judges of hidden cases
constexpr std::size_t files_of_a_queue = 64;  // of the threads that answer workers
constexpr std::size_t files_of_a_text_session = 12;

}  // namespace

std::size_t raise_open_files_limit() {
  rlimit files{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlimit raised{files.rlim_max, files.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

void fit_to_open_files(ServeOptions& options) {
  net::Settings& settings = options.net;
  std::size_t& text_sessions = options.play.max_text_sessions;
  const std::size_t files = raise_open_files_limit();
  const bool has_queue = !options.queue.url.empty();
  const std::size_t kept = own_files + (has_queue ? files_of_a_queue : 0) +
                           static_cast<std::size_t>(options.judges) * files_of_a_judge;
  const std::size_t for_clients = files - std::min(kept, net::share_of(files));
  const std::size_t files_each = options.judges > 0 || has_queue ? files_of_a_text_session : 0;
  const std::size_t wanted = settings.max_connections + text_sessions * files_each;
  if (wanted <= for_clients) return;

  if (files_each > 0) text_sessions = std::min(text_sessions, for_clients / 2 / files_each);
  settings.max_connections =
      std::min(settings.max_connections, for_clients - text_sessions * files_each);
  spdlog::warn(
      "the limit of {} open files leaves room for {} connections, {} of them from one address{}; "
      "for more, raise the hard limit, `ulimit -Hn`",
      files, settings.max_connections,
      std::min(settings.connections_per_address(), settings.max_connections),
      files_each > 0 ? fmt::format(", and {} open sessions of packages", text_sessions) : "");
}

}  // namespace parley::cli
