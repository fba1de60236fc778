#include "server/cli/rejudging.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <iostream>
#include <thread>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"
#include "server/contest/exports.hpp"

namespace parley::cli {
namespace {

using protocol::Json;

std::string preview_progress(const Json& preview) {
  return fmt::format("Judged {} of {}", preview.at("judged").get<int>(),
                     protocol::counted(preview.at("total").get<int>(), "upload", "uploads"));
}

}  // namespace

Json await_preview(const std::function<Json()>& read) {
  const bool redraws = isatty(STDERR_FILENO) != 0;
  std::cerr << "A running server judges them. Ctrl-C stops only the waiting.\n";
  std::string shown;
  Json preview = read();
  for (; preview.at("state") == "judging"; preview = read()) {
    if (const std::string line = preview_progress(preview); line != shown) {
      std::cerr << (redraws ? '\r' + line : line + '\n');
      shown = line;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  }
  if (redraws) std::cerr << "\r\x1b[K";
  return preview;
}

void print_preview(const Json& preview, bool as_json) {
  if (as_json) {
    std::cout << protocol::dump(preview) << '\n';
    return;
  }
  if (preview.at("state") == "none") {
    std::cout << "No rejudge is being previewed.\n";
    return;
  }
  const Json& changes = preview.at("changes");
  protocol::Row keys = {"username", "name", "task", "old_score", "new_score"};
  if (!changes.empty() && changes.front().contains("old_penalty"))
    keys.insert(keys.end(), {"old_penalty", "new_penalty"});
  std::vector<protocol::Row> rows = {keys};
  for (const Json& change : changes) rows.push_back(contest::cells_of(change, keys));
  std::cout << (rows.size() > 1 ? protocol::format_table(rows, "lllrrrr")
                                : "No score in the standings would change.\n");
  std::cout << fmt::format("{}; {} would get another result.\n", preview_progress(preview),
                           preview.at("changed").get<int>());
  if (const int failed = preview.at("failed"); failed > 0)
    std::cout << fmt::format("The judge failed on {}, whose last good result would stand.\n",
                             failed);
  if (preview.at("state") == "outdated")
    std::cout << "A task has changed since, so this cannot be applied; start a new preview.\n";
}

bool can_ask() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

bool agrees_to_apply() {
  std::cout << "Apply it? [y/N] " << std::flush;
  std::string answer;
  std::getline(std::cin, answer);
  return answer == "y" || answer == "Y" || answer == "yes";
}

}  // namespace parley::cli
