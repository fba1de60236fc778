#include "server/cli/similar_output.hpp"

#include <fmt/core.h>

#include <iostream>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"

namespace parley::cli {

void print_similar(const protocol::Json& found, const std::string& contest_id, bool as_json) {
  if (as_json) {
    std::cout << protocol::dump(found) << '\n';
    return;
  }
  std::vector<protocol::Row> rows = {{"alike", "task", "earlier", "attempt", "later", "attempt"}};
  for (const protocol::Json& pair : found.at("pairs")) {
    rows.push_back({pair.at("percent").dump() + '%', pair.at("task").get<std::string>()});
    for (const protocol::Json& side : pair.at("sides")) {
      for (const char* key : {"label", "attempt"})
        rows.back().push_back(side.at(key).get<std::string>());
    }
  }
  const std::string uploads =
      protocol::counted(found.at("uploads").get<int>(), "upload", "uploads");
  if (rows.size() == 1) {
    std::cout << "No alike pairs among " << uploads << ".\n";
  } else {
    std::cout << protocol::format_table(rows, "r")
              << fmt::format(
                     "Among {}. Alike is not proof: read them side by side on the server's page "
                     "/#/organise/{}/similar\n",
                     uploads, contest_id);
  }
  for (const protocol::Json& upload : found.at("unread")) {
    std::cout << protocol::printable(
                     fmt::format("Attempt {} of {} took too long to read, and was left out.",
                                 upload.at("attempt").get<std::string>(),
                                 upload.at("label").get<std::string>()))
              << '\n';
  }
}

}  // namespace parley::cli
