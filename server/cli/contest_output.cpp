#include "server/cli/contest_output.hpp"

#include <iostream>
#include <vector>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/contest/exports.hpp"
#include "server/contest/messages.hpp"
#include "server/contest/own_clocks.hpp"

namespace parley::cli {
namespace {

using contest::View;
using protocol::Json;
using protocol::Row;

std::string as_line(const std::string& sentence) { return protocol::printable(sentence) + '\n'; }

std::string warning_lines(const Json& contest) {
  const std::string id = contest.at("id");
  std::string lines;
  for (const Json& warning : contest.value("warnings", Json::array()))
    lines += as_line(id + ": " + warning.get<std::string>());
  if (contest.contains("clock") && contest.at("clock").at("jumped") == true)
    lines += as_line("To confirm the clock: parley-server contest confirm-clock " + id);
  return lines;
}

void print_items(const Json& items, const Row& keys, bool as_json) {
  std::vector<Row> rows = {keys};
  for (const Json& item : items) rows.push_back(contest::cells_of(item, keys));
  std::cout << (as_json ? protocol::dump(items) + '\n' : protocol::format_table(rows));
}

}  // namespace

void print_contests(const contest::Audience& audience, const task::Catalog& catalog, bool archived,
                    bool as_json) {
  const Json contests = contest::contests_json(audience, catalog, archived);
  print_items(contests,
              {"id", "phase", "start", "end", "standings", "freezes_at", "sealed", "title"},
              as_json);
  for (const Json& contest : contests) std::cerr << warning_lines(contest);
}

void print_clocks(const View& view, bool as_json) {
  print_items(own_clocks_json(view),
              {"username", "name", "kind", "extra_minutes", "phase", "start", "end"}, as_json);
}

void print_standings(const View& view, bool as_json) {
  if (as_json) {
    std::cout << protocol::dump(standings_json(view)) << '\n';
    return;
  }
  const std::vector<Row> rows = standings_rows(view);
  std::cout << protocol::format_table(rows, "rll" + std::string(rows.front().size(), 'r'));
  if (const Json sat = standings_json(view).value("virtual_rows", Json()); !sat.empty()) {
    std::cout << "\nVirtual sittings, with the rank that each would have had:\n";
    print_items(sat, total_keys(view.contest.definition), false);
  }
  if (accounts::is_organiser(view.viewer)) std::cout << caveats(view);
  if (const auto showing = view.contest.showing_at(view.now); showing != contest::Showing::live)
    std::cout << "The public standings are " << name_of(showing) << ".\n";
  if (const auto freeze = view.contest.coming_freeze(view.now))
    std::cout << "The public standings freeze at " << base::iso_time(*freeze) << ".\n";
}

void print_questions(const View& view, bool as_json) {
  print_items(messages_json(view), {"id", "created_at", "kind", "user", "public", "text", "answer"},
              as_json);
}

void print_acts(const View& view, bool as_json) {
  print_items(contest::acts_json(view.database, view.contest.definition.id),
              {"done_at", "actor", "act"}, as_json);
}

std::string caveats(const View& view) {
  const Json standings = standings_json(view);
  int pending = 0;
  int failed = 0;
  for (const Json& row : standings.at("rows")) {
    for (const Json& cell : row.at("tasks")) {
      pending += cell.at("pending").get<int>();
      failed += cell.at("failed").get<int>();
    }
  }
  std::string lines;
  if (pending > 0)
    lines += protocol::counted(pending, "attempt has", "attempts have") + " no final result yet.\n";
  if (failed > 0) {
    lines += "The judge failed on " +
             protocol::counted(failed, "pending upload", "pending uploads") +
             "; see the server's log, then rejudge.\n";
  }
  if (standings.at("final") == false) lines += "The results are not final yet.\n";
  return lines + warning_lines(standings);
}

}  // namespace parley::cli
